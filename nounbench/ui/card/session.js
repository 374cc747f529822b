// One tab's dealings with the server: the cards in hand, the answers going out, and retries.

import { Outbox } from "./outbox.js";
import { inTab, randomName } from "./storage.js";

const ANSWERS_PER_REQUEST = 50;
const TIMEOUT_MS = 20_000;
const HEARTBEAT_MS = 25_000;
const LOOK_FOR_CARDS_MS = 4_000;

export class Session {
  #url;
  #tab = randomName();
  #before = inTab.get("before-reload") ?? {};
  #busy = false;
  #timer;
  #failures = 0;
  #fullHand = 0;
  #wantsCards = true;
  #completed = null;
  #lastInput = Date.now();
  #onChange;

  desk = null; // the project, its guide and this member's progress
  stage = null;
  attempt = 1;
  code = null;
  hand = [];
  trouble = null; // "offline", "bad_link" or null
  complaint = null; // what the server said of the form
  away = false;

  constructor(deskNumber, onChange) {
    this.#url = new URL(`desk/${deskNumber}`, location.href);
    this.outbox = new Outbox(deskNumber);
    this.#onChange = onChange;
    // Taken out again at once, so that a duplicated tab does not inherit this one's cards.
    inTab.set("before-reload", null);
  }

  async start() {
    addEventListener("online", () => this.#send());
    addEventListener("pageshow", (event) => event.persisted && this.comeBack());
    addEventListener("beforeunload", (event) => this.outbox.atRisk && event.preventDefault());
    addEventListener("pagehide", () => {
      inTab.set("before-reload", { tab: this.#tab, card: this.hand[0]?.card });
      this.#leave();
    });
    for (const input of ["keydown", "pointerdown"]) addEventListener(input, () => (this.#lastInput = Date.now()), true);
    await this.outbox.collect();
    this.#send();
  }

  /** Whether the server may yet deal a card, as against having said that there is none. */
  get expectsCards() {
    return this.#wantsCards;
  }

  answer(card, given) {
    this.outbox.add({ key: randomName(), card: card.card, compound: card.compound, ...given }).then(this.#onChange);
    this.hand = this.hand.filter((held) => held.card !== card.card);
    if (this.hand.length <= this.#fullHand / 2) this.#wantsCards = true;
    // After the next card is on screen.
    queueMicrotask(() => this.#send());
  }

  complete(stage, form = {}) {
    this.#completed = { stage, guide: this.desk.guide.version, form };
    this.#wantsCards = true;
    this.#send();
  }

  comeBack() {
    inTab.set("before-reload", null);
    this.away = false;
    this.#lastInput = Date.now();
    this.#wantsCards = true;
    this.#send();
  }

  #post(visit, options) {
    const body = JSON.stringify({ tab: this.#tab, ...visit });
    return fetch(this.#url, { method: "POST", headers: { "content-type": "application/json" }, body, ...options });
  }

  #leave() {
    const answers = this.outbox.waiting.slice(0, ANSWERS_PER_REQUEST);
    // Nobody waits for the reply: what does not arrive is still in the outbox.
    this.#post({ answers, leaving: true }, { keepalive: true }).catch(() => {});
  }

  async #beat() {
    await this.outbox.collect();
    if (this.desk && !this.away && Date.now() - this.#lastInput > this.desk.hold_seconds * 1000) {
      this.away = true;
      this.hand = [];
      this.#leave();
    }
    this.#send({ renew: !this.away });
  }

  async #send({ renew = false } = {}) {
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    let pause;
    try {
      while (renew || (this.#wantsCards && !this.away) || this.outbox.waiting.length) {
        await this.#visit(renew);
        renew = false;
        this.#onChange();
      }
      const beat = this.hand.length || this.away ? HEARTBEAT_MS : LOOK_FOR_CARDS_MS;
      pause = Math.min(beat, (this.desk.hold_seconds * 1000) / 3);
    } catch (error) {
      this.trouble = error.status === 401 ? "bad_link" : "offline";
      // Spread out, so that a restarted server is not met by everyone at once.
      pause = Math.min(250 * 2 ** this.#failures++, 4000) * (0.5 + Math.random() / 2);
    } finally {
      this.#busy = false;
    }
    this.#timer = setTimeout(() => this.#beat(), pause);
    this.#onChange();
  }

  async #visit(renew) {
    const answers = this.outbox.waiting.slice(0, ANSWERS_PER_REQUEST);
    const visit = { answers };
    // Cards are asked for only along with the last of the answers, or answered ones would come back.
    if ((renew || this.#wantsCards) && !this.away && answers.length === this.outbox.waiting.length) {
      visit.holding = this.hand.map((card) => card.card);
      Object.assign(visit, { completed: this.#completed, describe: !this.desk, before_reload: this.#before.tab });
    }
    const response = await this.#post(visit, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.status === 422 && visit.completed) {
      this.complaint = (await response.json()).error;
      this.#completed = null;
      return;
    }
    if (!response.ok) throw response;
    const reply = await response.json();
    this.outbox.settle(answers, reply.refused);
    this.trouble = null;
    this.#failures = 0;
    if (visit.holding) this.#takeDeal(reply, visit);
  }

  #takeDeal(reply, visit) {
    if (this.#completed === visit.completed) this.#completed = null;
    Object.assign(this, { stage: reply.stage, attempt: reply.attempt, code: reply.code });
    if (reply.desk) this.desk = reply.desk;

    const answeredMeanwhile = new Set(this.outbox.waiting.map((answer) => answer.card));
    // The card on screen stays even if it was taken back: it must not change under a finger.
    const kept = this.hand.filter((card, place) => reply.hand.includes(card.card) || place === 0);
    const cards = new Map([...kept, ...reply.cards].map((card) => [card.card, card]));
    this.hand = reply.stage === "paused" ? [] : [...cards.values()].filter((card) => !answeredMeanwhile.has(card.card));
    this.hand.sort((first, second) => (second.card === this.#before.card) - (first.card === this.#before.card));
    this.#before = {};
    this.#fullHand = reply.hand.length;
    const runningLow = answeredMeanwhile.size > 0 && this.hand.length <= this.#fullHand / 2;
    this.#wantsCards = runningLow || this.#completed !== null;
  }
}
