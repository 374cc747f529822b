// The model's suggestion on a card, and its evidence.

import { button, h } from "./dom.js";
import { say, summarise, valueName, wording } from "./texts.js";

function evidenceView(desk, advice) {
  const main = desk.questions.at(-1);
  const line = (name, note) => {
    const entries = (advice[name] ?? []).map(([text, number], place) => [
      place > 0 && say("separator"),
      h("span", { lang: desk.language }, text),
      say("aside", { note: note(number) }),
    ]);
    return entries.length > 0 && h("p", {}, say(`evidence_${name}`), entries);
  };
  const percent = Math.min(Math.round(advice.confidence * 100), 99);
  const times = (count) => `×${count}`;
  return h(
    "div",
    { class: "evidence", hidden: true },
    h("p", {}, say(advice.unsure_between ? "evidence_best_guess" : "evidence_chance", { percent })),
    line("nearest", (label) => valueName(main, label, "inline_names")),
    line("patterns", times),
    line("verbs", times),
  );
}

/** Only `accept` ever fills in an answer, and a model that is unsure has no key for it. */
export function suggestionView(desk, card, accept) {
  const main = desk.questions.at(-1);
  const likely = card.advice.unsure_between?.map((value) => valueName(main, value, "inline_names"));
  const evidence = evidenceView(desk, card.advice);
  const toggle = () => why.setAttribute("aria-expanded", !evidence.toggleAttribute("hidden"));
  const why = button(say("evidence"), "e", toggle, { "aria-expanded": "false" });
  const buttons = likely ? [why] : [button(say("accept"), "a", accept), why];
  const text = likely
    ? say(desk.questions.length > 1 ? "unsure_of_last" : "unsure", { first: likely[0], second: likely[1], question: wording(main).title })
    : say("suggestion", { answer: summarise(desk, card.suggestion, "inline_names") });
  const element = h("div", { class: "suggestion" }, h("p", {}, text), buttons, evidence);
  return {
    element,
    show(shown) {
      // It keeps its room, or its coming would move the scores from under a finger.
      element.classList.toggle("veiled", !shown);
      for (const one of buttons) one.disabled = !shown;
    },
  };
}
