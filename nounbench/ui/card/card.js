// One compound with its sentences and questions.

import { button, h, isTouchScreen, keycap, write } from "./dom.js";
import { suggestionView } from "./suggestion.js";
import { naming, say, valueName, wording } from "./texts.js";

const PARAPHRASE_LENGTH = 200;
const COMMENT_LENGTH = 1000;

export const blankAnswer = () => ({ answers: {}, paraphrases: [], comment: "", seconds: 0 });

const isOneKey = (desk) => desk.questions.length === 1 && !desk.paraphrases.min;

const bareLetters = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s\p{P}]/gu, "");

function subject(desk, card) {
  const lang = desk.language;
  const part = (name) => h("div", {}, h("dt", {}, say(name)), h("dd", { lang }, card[name]));
  const sentence = (pieces) => h("li", {}, pieces.map((piece, place) => (place % 2 ? h("mark", {}, piece) : piece)));
  const sentences = card.sentences.filter((pieces) => pieces.join(""));
  return h(
    "div",
    { class: "subject" },
    h("h1", { id: "nb-title", lang }, card.compound),
    card.sense && h("p", { class: "sense" }, card.sense),
    h("dl", { class: "parts" }, part("modifier"), part("head")),
    sentences.length ? h("ul", { class: "sentences", lang }, sentences.map(sentence)) : h("p", { class: "quiet" }, say("no_sentences")),
  );
}

/** A question as a group of buttons. Named values are listed with their tests; a scale is one row. */
function questionView(desk, card, question, attributes, choose) {
  const words = wording(question);
  const id = `nb-${question.name}`;
  const named = question.value_names.length > 0;
  const options = question.values.map((value, place) => {
    const label = named
      ? [h("b", {}, valueName(question, value)), words.tests && h("small", {}, naming(words.tests[place], card, desk.language))]
      : String(value);
    const key = String(value);
    const own = { type: "button", "data-value": key, click: (event) => choose(value, event.detail > 0), ...attributes };
    return h("button", own, named && h("kbd", {}, key), h("span", {}, label));
  });
  const element = h(
    "div",
    { class: "question", role: attributes.role ? "radiogroup" : "group", "aria-labelledby": id, tabindex: -1 },
    h("p", { id }, naming(words.prompt, card, desk.language)),
    h("div", { class: named ? "choices" : "scale" }, options),
    words.low && h("div", { class: "ends" }, h("span", {}, `${question.values[0]} = ${words.low}`), h("span", {}, `${question.values.at(-1)} = ${words.high}`)),
  );
  return {
    element,
    show(chosen, { enabled, active }) {
      element.classList.toggle("active", active);
      for (const option of options) {
        option.disabled = !enabled;
        option.setAttribute(attributes.role ? "aria-checked" : "aria-pressed", option.dataset.value === String(chosen));
        if (active) option.dataset.key = option.dataset.value;
        else delete option.dataset.key;
      }
    },
  };
}

/** A card to answer. It fills in `given`, and calls `onEdit` at each change and `onSubmit` when done. */
export function cardScreen(desk, card, given, { onEdit, onSubmit, banner, correcting }) {
  const oneKey = isOneKey(desk);
  const typed = () => given.paraphrases.map((text) => text?.trim().toLowerCase()).filter(Boolean);
  const isCompound = (text) => bareLetters(text) === bareLetters(card.compound);
  const paraphrased = () => new Set(typed().filter((text) => !isCompound(text))).size >= desk.paraphrases.min;
  const firstUnanswered = () => desk.questions.findIndex((question) => given.answers[question.name] == null);
  let active = Math.max(firstUnanswered(), 0);

  const questions = desk.questions.map((question, place) =>
    questionView(desk, card, question, oneKey ? {} : { role: "radio", tabindex: -1 }, (value, byPointer) => {
      given.answers[question.name] = value;
      if (oneKey) return onSubmit();
      edited();
      if (!byPointer) return goTo(place + 1);
      // The page must stay still, or a second tap would land on something else.
      goTo(firstUnanswered() >= 0 ? firstUnanswered() : questions.length, { preventScroll: true });
    }),
  );
  const field = (attributes, value, store) =>
    h("input", { type: "text", autocomplete: "off", value, ...attributes, input: (event) => (store(event.target.value), edited()) });
  const paraphrases = Array.from({ length: desk.paraphrases.min && Math.min(desk.paraphrases.min + 1, desk.paraphrases.max) }, (_, place) => {
    const label = say(place < desk.paraphrases.min ? "paraphrase" : "optional_paraphrase", { number: place + 1 });
    const attributes = { "aria-label": say("labelled", { label, value: card.compound }), placeholder: label, lang: desk.language, maxlength: PARAPHRASE_LENGTH };
    return field({ ...attributes, autocapitalize: "off", enterkeyhint: "next" }, given.paraphrases[place], (text) => (given.paraphrases[place] = text));
  });
  const commentLabel = { "aria-label": say("comment"), placeholder: say("comment"), maxlength: COMMENT_LENGTH };
  const comment = field(commentLabel, given.comment, (text) => (given.comment = text));
  const commentRow = h("label", { class: "comment" }, keycap("c"), comment);
  const suggestion = card.suggestion && suggestionView(desk, card, accept);
  const status = h("p", { class: "quiet", "aria-live": "polite" });
  const hint = h("p", { class: "quiet hint", "aria-live": "polite" });
  const submit = !oneKey && button(say(correcting ? "save_correction" : "submit"), "enter", finish, { class: "primary" });

  const prompt = naming(say("paraphrase_prompt", { compound: "{compound}", count: desk.paraphrases.min }), card, desk.language);
  const asked = questions.map((question) => question.element);
  // Where one press ends the card, the choices have a column to themselves, and so stay put from card to card.
  const [reading, answering] = oneKey
    ? [[commentRow, suggestion?.element], asked]
    : [
        paraphrases.length > 0 && h("div", { class: "paraphrases" }, h("p", {}, prompt), paraphrases),
        [h("div", { class: "lead" }, suggestion?.element, status), asked, commentRow, h("div", { class: "finish" }, hint, submit)],
      ];
  const element = h(
    "section",
    { class: oneKey ? "card one-key" : "card scored", "data-compound": card.compound, "aria-labelledby": "nb-title", tabindex: -1 },
    banner,
    h("div", {}, subject(desk, card), reading),
    h("div", { class: "answers" }, answering),
  );
  if (!oneKey) {
    for (const [place, question] of questions.entries()) {
      question.element.tabIndex = 0;
      question.element.addEventListener("focusin", () => ((active = place), refresh()));
    }
  }

  for (const input of paraphrases) input.addEventListener("change", reveal);

  // Paraphrases come first, so that they are the annotator's own reading. The last must be finished, too.
  function reveal() {
    suggestion?.show(paraphrased());
  }

  function accept() {
    Object.assign(given.answers, card.suggestion);
    edited();
    finish();
  }

  function refresh() {
    const enabled = paraphrased();
    for (const [place, question] of desk.questions.entries()) {
      questions[place].show(given.answers[question.name], { enabled, active: enabled && place === active });
    }
    if (!enabled) suggestion?.show(false);
    const state = !enabled ? "paraphrases" : firstUnanswered() >= 0 ? "scores" : "ready";
    const values = { count: desk.paraphrases.min };
    write(status, say(!enabled && typed().some(isCompound) ? "status_own_paraphrase" : `status_${state}`, values));
    write(hint, say(`hint_${state}`, values));
  }

  function edited() {
    refresh();
    onEdit();
  }

  function goTo(place, focusOptions) {
    active = place;
    reveal();
    (place < 0 ? (paraphrases[0] ?? element) : (questions[place]?.element ?? submit)).focus(focusOptions);
    refresh();
  }

  function finish() {
    if (!paraphrased()) (paraphrases.find((input) => !input.value.trim()) ?? paraphrases[0]).focus();
    else if (firstUnanswered() >= 0) goTo(firstUnanswered());
    else onSubmit();
  }

  function onKey(key, typingIn) {
    if (typingIn === comment) element.focus();
    else if (typingIn && key === "enter") paraphrased() ? goTo(Math.max(firstUnanswered(), 0)) : finish();
    else if (typingIn) return false;
    else if (key === "c") comment.focus();
    else if (!oneKey && key === "arrowup") goTo(Math.max(active - 1, -1));
    else if (!oneKey && key === "arrowdown") goTo(Math.min(active + 1, questions.length));
    else return false;
    return true;
  }

  function focus() {
    // On a touch screen, a focused field would raise the keyboard over the sentences.
    if (oneKey || isTouchScreen()) element.focus({ preventScroll: true });
    else if (paraphrased()) goTo(active);
    else finish();
  }

  refresh();
  reveal();
  return { element, onKey, focus };
}

/** A worked example: the same card, already answered, with the reason. */
export function exampleScreen(desk, example, banner, buttons) {
  const questions = desk.questions.map((question) => {
    const view = questionView(desk, example, question, { role: "radio" }, () => {});
    view.show(example.answers[question.name], { enabled: false, active: false });
    return view.element;
  });
  const lang = desk.language;
  const paraphrases = example.paraphrases.length > 0 && h("p", {}, say("paraphrases"), " ", h("em", { lang }, example.paraphrases.join(say("separator"))));
  const element = h(
    "section",
    { class: "card example", "aria-labelledby": "nb-title", tabindex: -1 },
    banner,
    h("div", {}, subject(desk, example), paraphrases, h("p", { class: "explanation", lang }, example.explanation)),
    h("div", { class: "answers" }, questions, h("div", { class: "row" }, buttons)),
  );
  return { element };
}
