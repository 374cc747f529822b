// Every screen that is not a card.

import { exampleScreen } from "./card.js";
import { button, h, keycap, paragraphs } from "./dom.js";
import { say, summarise } from "./texts.js";

const heading = (title) => h("h1", { id: "nb-title" }, title);
const section = (...content) => ({ element: h("section", { class: "panel", "aria-labelledby": "nb-title", tabindex: -1 }, content) });
const panel = (title, ...content) => section(heading(title), content);
const closable = (title, close, ...content) => section(h("div", { class: "title" }, heading(title), back(close)), content);
const row = (...buttons) => h("div", { class: "row" }, buttons);
const onward = (label, action) => button(say(label), "enter", action, { class: "primary" });
const back = (action) => button(say("back"), "escape", action);

export const banner = (...content) => h("div", { class: "banner" }, content);

export const notice = (name, values, action) =>
  panel(say(`${name}_title`), h("p", {}, say(name, values)), action && row(onward("go_on", action)));

export function instructions(desk, accept) {
  const { guide } = desk;
  const consent = guide.consent && [h("h2", {}, say("consent")), paragraphs(guide.consent, desk.language)];
  const changed = desk.answered > 0 && banner(say("guide_changed"));
  return panel(say("instructions"), changed, paragraphs(guide.instructions, desk.language), consent, row(onward(consent ? "agree" : "go_on", accept)));
}

export function help(desk, close) {
  const lang = desk.language;
  const answer = (one) => say("aside", { note: summarise(desk, one.answers, "inline_names") });
  const example = (one) => h("li", {}, h("b", { lang }, one.compound), answer(one), " ", h("span", { lang }, one.explanation));
  const examples = desk.guide.examples.length > 0 && [h("h2", {}, say("examples")), h("ul", {}, desk.guide.examples.map(example))];
  return closable(say("instructions"), close, paragraphs(desk.guide.instructions, lang), examples, row(back(close)));
}

export function form(desk, complaint, send) {
  const choice = (name, value) => h("label", {}, h("input", { type: "radio", name, value, required: true }), value);
  const question = ({ label, choices }, place) =>
    choices.length
      ? h("fieldset", {}, h("legend", {}, label), choices.map((value) => choice(place, value)))
      : h("label", { class: "typed" }, label, h("input", { type: "text", name: place, maxlength: 500 }));
  const fields = h("form", { lang: desk.language, submit: (event) => event.preventDefault() }, desk.guide.form.map(question));
  const unanswered = h("p", { class: "banner", role: "alert", hidden: true }, say("answer_each"));
  function finish() {
    const given = new FormData(fields);
    unanswered.hidden = fields.checkValidity();
    if (fields.reportValidity()) send(Object.fromEntries(desk.guide.form.map(({ label }, place) => [label, given.get(place)])));
    // The browser shows the empty choice, but not the question above it.
    else fields.querySelector("fieldset:invalid").scrollIntoView({ block: "nearest" });
  }
  const keys = h("p", { class: "quiet hint" }, say("hint_form"));
  const screen = panel(say("about_you"), complaint && banner(complaint), fields, unanswered, keys, row(onward("go_on", finish)));
  return { ...screen, focus: () => (fields.querySelector("input") ?? screen.element).focus() };
}

export function example(desk, place, turnTo) {
  const { examples } = desk.guide;
  const counter = banner(say("example_number", { number: place + 1, count: examples.length }));
  const buttons = [place > 0 && back(() => turnTo(place - 1)), onward("go_on", () => turnTo(place + 1))];
  return exampleScreen(desk, examples[place], counter, buttons);
}

const option = (key, click, title, detail) =>
  h("button", { type: "button", "data-key": key, click }, keycap(key), h("span", {}, h("b", {}, title), detail && h("small", {}, detail)));

export function skipReasons(desk, card, skip, close) {
  const reasons = desk.skip_reasons.map((reason, place) => option(String(place + 1), () => skip(reason), say(reason)));
  return closable(say("skip_why", card), close, h("div", { class: "choices" }, reasons));
}

export function recentAnswers(desk, recent, correct, close) {
  const entries = recent.toReversed().map((entry, place) => {
    const answer = entry.given.skip ? say("skipped") : summarise(desk, entry.given.answers);
    return option(String((place + 1) % 10), () => correct(entry), entry.card.compound, answer);
  });
  return closable(say("recent"), close, h("p", { class: "quiet" }, say("recent_help")), h("div", { class: "choices list" }, entries));
}

function copyButton(source) {
  async function copy() {
    getSelection().selectAllChildren(source);
    // There is no clipboard API on plain HTTP.
    const copied = await navigator.clipboard?.writeText(source.textContent).then(() => true, () => false);
    if (copied || document.execCommand("copy")) element.lastChild.textContent = say("copied");
  }
  const element = button(say("copy"), "c", copy, { "aria-live": "polite" });
  return element;
}

export function completed(desk, code, sending) {
  const address = `https://app.prolific.com/submissions/complete?cc=${encodeURIComponent(code)}`;
  const prolific = desk.from_prolific && h("p", {}, h("a", { href: address }, say("to_prolific")));
  const shown = h("p", { class: "code", "aria-label": say("code") }, code);
  const text = h("p", {}, say(sending ? "completed_sending" : "completed"));
  return panel(say("completed_title"), text, h("div", { class: "copyable" }, shown, copyButton(shown)), prolific);
}
