// The desk's own words, in the annotator's language.

import { h } from "./dom.js";

export const LANGUAGES = { en: "English", zh: "中文", fr: "Français", pt: "Português" };
let words = {};
let numbers;

export const browserLanguage = () => navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in LANGUAGES);

export async function speak(language) {
  words = await (await fetch(new URL(`translations/${language}.json`, import.meta.url))).json();
  numbers = new Intl.NumberFormat(language, { useGrouping: false });
  document.documentElement.lang = language;
}

export const say = (name, values = {}) => words[name].replace(/\{(\w+)\}/g, (_, blank) => values[blank]);

/** A question's wording. A curator's own scheme brings its wording with it. */
export const wording = (question) => words.questions[question.name] ?? question;

/** A value's name: as a heading, or from `inline_names` as it is written within a sentence. */
export function valueName(question, value, names = "names") {
  const place = question.values.indexOf(value);
  return wording(question)[names]?.[place] ?? question.value_names[place] ?? numbers.format(value);
}

/** A card's answers in one line. Where there are several questions, each is named. */
export function summarise({ questions }, answers, names) {
  const value = (question) => (question.name in answers ? valueName(question, answers[question.name], names) : "–");
  if (questions.length === 1) return value(questions[0]);
  return questions.map((question) => `${wording(question).title}\u00a0${value(question)}`).join(" · ");
}

/** A template with the card's own words in its blanks. */
export const naming = (template, card, lang) =>
  template.split(/\{(compound|head|modifier)\}/).map((piece, place) => (place % 2 ? h("em", { lang }, card[piece]) : piece));
