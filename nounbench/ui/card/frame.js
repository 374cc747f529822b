// What surrounds every screen: progress, whether all is saved, language, theme, and the tools.

import { button, h, write } from "./dom.js";
import { inBrowser } from "./storage.js";
import { LANGUAGES, say } from "./texts.js";

export class Frame {
  #title = h("span", { class: "project" });
  #progress = h("span", { class: "progress" });
  #saved = h("span", { class: "saved" });
  #options = h("span", { class: "options" });
  #alert = h("div", { class: "alert", role: "alert" });
  #main = h("main");
  #recorded = h("p", { class: "recorded quiet", role: "status" });
  #tools = h("div", { class: "tools" });

  constructor() {
    // A modal dialog outside Streamlit's tree: neither a rerun nor its "Connection error" can take the focus.
    const attributes = { class: "nounbench", closedby: "none", "aria-label": "nounbench", "data-react-aria-top-layer": "true" };
    const header = h("header", {}, this.#title, h("span", { class: "standing" }, this.#progress, this.#saved), this.#options);
    const footer = h("footer", {}, this.#recorded, this.#tools);
    this.element = h("dialog", { ...attributes, close: () => this.element.showModal() }, header, this.#alert, this.#main, footer);
    this.element.style.colorScheme = inBrowser.get("theme") ?? "light dark";
    document.body.append(this.element);
    this.element.showModal();
    // A phone's keyboard shortens the page, and may leave the field being typed in outside it.
    addEventListener("resize", () => this.element.querySelector("input[type=text]:focus")?.scrollIntoView({ block: "nearest" }));
  }

  offerOptions(language, changeLanguage) {
    const choices = Object.entries(LANGUAGES).map(([code, name]) => h("option", { value: code, lang: code, selected: code === language }, name));
    this.#options.replaceChildren(
      h("select", { "aria-label": say("language"), change: (event) => changeLanguage(event.target.value) }, choices),
      button(say("theme"), "t", () => this.#switchTheme(), { class: "theme", "aria-label": say("theme") }),
    );
  }

  #switchTheme() {
    const now = inBrowser.get("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    const next = now === "dark" ? "light" : "dark";
    inBrowser.set("theme", next);
    this.element.style.colorScheme = next;
  }

  show(screen, tools) {
    this.#main.replaceChildren(screen.element);
    this.#tools.replaceChildren(...tools.filter(Boolean));
    // On a short screen the whole frame scrolls.
    this.#main.scrollTop = this.element.scrollTop = 0;
    if (screen.focus) screen.focus();
    else screen.element.focus({ preventScroll: true });
  }

  /** Says what was last answered, so that a slip is noticed. */
  echo(compound, answer) {
    write(this.#recorded, say("labelled", { label: compound, value: answer }));
  }

  report({ desk, outbox, trouble }, correctionPending) {
    const count = outbox.waiting.length;
    const state = outbox.refused.length ? "refused" : correctionPending ? "unsaved" : trouble ? "offline" : count ? "saving" : "saved";
    this.#saved.dataset.state = state;
    write(this.#saved, say(`state_${state}`));
    if (desk) {
      write(this.#title, `${desk.project} · ${desk.pseudonym}`);
      write(this.#progress, say(desk.max_cards ? "answered_of" : "answered", { count: desk.answered, total: desk.max_cards }));
    }
    if (state === "refused") {
      if (write(this.#alert, say("refused", { count: outbox.refused.length }))) this.#alert.append(downloadButton(outbox));
    } else {
      const kept = outbox.atRisk ? "kept_in_tab" : trouble === "bad_link" ? "kept_for_new_link" : "kept_in_browser";
      write(this.#alert, trouble && count ? say(kept, { count }) : "");
    }
  }
}

function downloadButton(outbox) {
  return button(say("download"), null, (event) => {
    const file = new Blob([JSON.stringify(outbox.handOverRefused(), null, 1)], { type: "application/json" });
    h("a", { href: URL.createObjectURL(file), download: "unsaved-answers.json" }).click();
    event.currentTarget.remove();
  });
}
