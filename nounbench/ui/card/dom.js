// Building elements. Strings only ever become text nodes, so nobody's text is read as markup.

export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

const KEY_NAMES = { enter: "Enter", escape: "Esc" };

export const keycap = (key) => h("kbd", { "aria-hidden": "true" }, KEY_NAMES[key] ?? key.toUpperCase());

/** A button that shows its key. `keys.js` presses it for that key. */
export function button(label, key, click, attributes = {}) {
  const shortcut = { "data-key": key, "aria-keyshortcuts": key };
  return h("button", { type: "button", click, ...shortcut, ...attributes }, key && keycap(key), h("span", {}, label));
}

export const paragraphs = (text, lang) => text.split(/\n\s*\n/).map((part) => h("p", { class: "prose", lang }, part));

/** Sets the text only when it differs, so that a screen reader does not repeat it. */
export function write(element, text) {
  const differs = (element.firstChild?.textContent ?? "") !== text;
  if (differs) element.textContent = text;
  return differs;
}
