// The annotator's desk: decides which screen is shown, and what an answer does.

import { blankAnswer, cardScreen } from "./card.js";
import { correctionOf, keepCorrection } from "./corrections.js";
import { button, h } from "./dom.js";
import { Frame } from "./frame.js";
import { catchBack, listen } from "./keys.js";
import * as panels from "./panels.js";
import { Session } from "./session.js";
import { inBrowser } from "./storage.js";
import { browserLanguage, say, speak } from "./texts.js";

const NOTICES = { "not native": "not_native", "failed the test": "failed", paused: "paused" };

class Desk {
  #frame = new Frame();
  #session;
  #language;
  #screen = { id: null, element: this.#frame.element, since: 0 };
  #detour = null; // a screen that the annotator asked for: help, the recent list or the reasons to skip
  #open = null; // the card being answered, what is filled in, and the recent entry if it is a correction
  #armBack = catchBack(() => this.#detour && this.#closeDetour());
  #example = 0;
  #announced = "working"; // the last stretch of work that the annotator has been told about

  async start(number) {
    this.#session = new Session(number, () => this.#update());
    await this.#speak(inBrowser.get("language") ?? browserLanguage() ?? "en");
    listen(this.#frame.element, () => this.#screen);
    // Time spent in another window is not time spent on the card.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#keepDraft() : this.#restartClock()));
    this.#update();
    await this.#session.start();
  }

  async #speak(language) {
    this.#language = language;
    await speak(language);
    this.#frame.offerOptions(language, (chosen) => (inBrowser.set("language", chosen), this.#update()));
    this.#screen.id = null;
  }

  #update() {
    const { desk } = this.#session;
    const wanted = inBrowser.get("language") ?? (desk?.desk_language || browserLanguage() || desk?.language || "en");
    if (wanted !== this.#language) this.#speak(wanted).then(() => this.#update());
    this.#report();
    const [id, build, tools = () => []] = this.#choose();
    if (id === this.#screen.id) return;
    this.#screen = { ...build(), id, since: performance.now() };
    this.#frame.show(this.#screen, tools());
  }

  #pendingCorrection() {
    return this.#session.desk?.recent.findLast(correctionOf);
  }

  #report() {
    this.#frame.report(this.#session, Boolean(this.#pendingCorrection()));
  }

  /** The screen that is due: an id, and how to build it and its tools. */
  #choose() {
    const session = this.#session;
    const { desk, stage } = session;
    const notice = (name, values, action) => [name, () => panels.notice(name, values, action)];
    if (session.trouble === "bad_link") return notice("bad_link");
    if (!desk) return notice("loading");
    if (stage in NOTICES) return notice(NOTICES[stage]);
    if (session.away && stage !== "completed") return notice("away", {}, () => session.comeBack());
    if (this.#detour) return this.#detour;

    const stretch = stage === "test" ? `test_${session.attempt}` : "working";
    if ((stage === "test" || stage === "working") && stretch !== this.#announced) {
      const announcement = notice(stage === "working" ? "passed" : session.attempt > 1 ? "test_again" : "test", { count: desk.test_attempts }, () => {
        if (this.#announced !== "working") desk.recent = [];
        this.#announced = stretch;
        this.#update();
      });
      return [...announcement, () => [this.#helpButton()]];
    }
    // A correction left half done comes back before any new card.
    const pending = !this.#open?.entry && this.#pendingCorrection();
    if (pending) this.#take(pending.card, pending);
    if (!this.#open?.entry && this.#open?.card.card !== session.hand[0]?.card) this.#take(session.hand[0]);
    if (this.#open) return [`card ${this.#open.card.card}`, () => this.#card(), () => this.#tools()];

    if (stage === "completed") {
      const sending = session.outbox.waiting.length > 0;
      return [`${stage} ${sending}`, () => panels.completed(desk, session.code, sending), () => this.#tools()];
    }
    const version = desk.guide.version;
    if (stage === "instructions") return [`${stage} ${version}`, () => panels.instructions(desk, () => session.complete(stage))];
    if (stage === "joining") {
      return [`form ${version} ${session.complaint}`, () => panels.form(desk, session.complaint, (form) => session.complete(stage, form))];
    }
    if (stage === "examples") return [`example ${version} ${this.#example}`, () => this.#workedExample()];
    const finished = desk.max_cards ? "crowd_empty" : "done";
    return [...notice(session.expectsCards || stage === "test" ? "waiting" : finished), () => this.#tools()];
  }

  #workedExample() {
    const { desk } = this.#session;
    const last = desk.guide.examples.length - 1;
    return panels.example(desk, Math.min(this.#example, last), (place) => {
      if (place > last) return this.#session.complete("examples");
      this.#example = place;
      this.#update();
    });
  }

  #take(card, entry = null) {
    const earlier = entry ? structuredClone(correctionOf(entry) ?? entry.given) : card && inBrowser.get(`draft:${card.card}`);
    this.#open = card ? { card, entry, given: { ...blankAnswer(), ...earlier, answers: earlier?.answers ?? {} } } : null;
    this.#restartClock();
    // A repeat is dealt long after its first showing. Only a list left open in another tab could hold both.
    const { desk } = this.#session;
    if (card && !entry) desk.recent = desk.recent.filter((one) => one.card.compound !== card.compound || one.card.sense !== card.sense);
  }

  #restartClock() {
    if (this.#open) this.#open.clock = performance.now();
  }

  #stopClock() {
    this.#open.given.seconds += (performance.now() - this.#open.clock) / 1000;
    this.#restartClock();
  }

  #keepDraft() {
    if (!this.#open) return;
    this.#stopClock();
    const { card, entry, given } = this.#open;
    if (entry) keepCorrection(entry, given);
    else inBrowser.set(`draft:${card.card}`, given);
  }

  #card() {
    const { card, given, entry } = this.#open;
    const leave = () => (keepCorrection(entry, null), (this.#open = null), this.#update());
    const correcting = entry && panels.banner(h("span", {}, say("correcting")), button(say("keep_answer"), "escape", leave));
    const banner = correcting || (this.#session.stage === "test" && panels.banner(say("test_title")));
    const onEdit = () => (this.#keepDraft(), this.#report());
    return cardScreen(this.#session.desk, card, given, { banner, correcting: Boolean(entry), onEdit, onSubmit: () => this.#submit(null) });
  }

  #submit(skip) {
    this.#stopClock();
    const { card, entry, given: filled } = this.#open;
    const { desk, stage } = this.#session;
    const paraphrases = filled.paraphrases.filter((text) => text?.trim());
    const given = { ...filled, paraphrases, skip, answers: skip ? null : filled.answers };
    this.#session.answer(card, given);
    inBrowser.set(`draft:${card.card}`, null);
    if (entry) keepCorrection(entry, null);
    this.#frame.echo(card.compound, skip ? say("skipped") : desk.questions.map((question) => given.answers[question.name]).join(" · "));
    if (stage !== "test") desk.answered += Number(!skip) - Number(Boolean(entry && !entry.given.skip));
    if (entry) entry.given = given;
    else desk.recent = [...desk.recent, { card, given }].slice(-desk.recent_limit);
    this.#open = this.#detour = null;
    this.#update();
  }

  #openDetour(id, build) {
    this.#keepDraft();
    this.#detour = [id, build];
    this.#armBack();
    this.#update();
  }

  #closeDetour() {
    this.#detour = null;
    this.#restartClock();
    this.#update();
  }

  #helpButton() {
    return button(say("help"), "h", () => this.#openDetour("help", () => panels.help(this.#session.desk, () => this.#closeDetour())));
  }

  #tools() {
    const { desk, stage } = this.#session;
    const close = () => this.#closeDetour();
    const detour = (id, build) => () => this.#openDetour(id, build);
    const correct = (entry) => (this.#keepDraft(), this.#take(entry.card, entry), close());
    // Pressed again, it goes further back.
    const previous = desk.recent[(this.#open?.entry ? desk.recent.indexOf(this.#open.entry) : desk.recent.length) - 1];
    const skip = detour("skip", () => panels.skipReasons(desk, this.#open.card, (reason) => this.#submit(reason), close));
    return [
      button(say("undo"), "u", () => correct(previous), { disabled: !previous }),
      // Someone who has their code gets no card in place of a skipped one.
      stage !== "test" && stage !== "completed" && button(say("skip"), "s", skip, { disabled: !this.#open }),
      button(say("recent"), "r", detour("recent", () => panels.recentAnswers(desk, desk.recent, correct, close)), { disabled: !desk.recent.length }),
      this.#helpButton(),
      desk.paraphrases.min > 0 && this.#open && h("span", { class: "quiet hint" }, say("hint_escape")),
    ];
  }
}

let mounted = false;

/** Streamlit calls this on every run of its script; the desk outlives them all. */
export async function mount(number) {
  if (mounted) return;
  mounted = true;
  const styles = h("link", { rel: "stylesheet", href: new URL("desk.css", import.meta.url) });
  await new Promise((resolve) => document.head.append(Object.assign(styles, { onload: resolve, onerror: resolve })));
  await new Desk().start(number);
}
