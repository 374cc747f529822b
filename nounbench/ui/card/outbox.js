// Answers that the server has not confirmed. They are on disk until it has.

const STORE = "outbox";

export class Outbox {
  #database;
  #settled = new Set();
  #onlyInMemory = new Set();
  waiting = [];
  refused = [];

  constructor(desk) {
    this.desk = desk;
    this.#database = new Promise((resolve, reject) => {
      const opening = indexedDB.open("nounbench", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "key" });
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
  }

  /** Whether closing the tab now could lose an answer. */
  get atRisk() {
    return this.#onlyInMemory.size > 0;
  }

  /** Gives null if the browser refuses; the answer then lives in memory, and `atRisk` says so. */
  async #onDisk(mode, act) {
    try {
      const transaction = (await this.#database).transaction(STORE, mode, { durability: "strict" });
      const request = act(transaction.objectStore(STORE));
      await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
      return request?.result ?? true;
    } catch {
      return null;
    }
  }

  /** Take over what closed tabs left behind. Sending an answer twice is harmless. */
  async collect() {
    const known = (key) => this.#settled.has(key) || this.waiting.some((answer) => answer.key === key);
    const stored = (await this.#onDisk("readonly", (store) => store.getAll())) ?? [];
    const found = stored.filter((answer) => answer.desk === this.desk && !known(answer.key));
    this.waiting.unshift(...found.sort((first, second) => first.at - second.at));
  }

  async add(answer) {
    const entry = { ...answer, desk: this.desk, at: performance.timeOrigin + performance.now() };
    this.waiting.push(entry);
    this.#onlyInMemory.add(entry.key);
    if (await this.#onDisk("readwrite", (store) => store.put(entry))) this.#onlyInMemory.delete(entry.key);
  }

  /** The server's verdict on answers sent. A refused one stays on disk, for the annotator to pass on. */
  settle(sent, refusals) {
    for (const [place, answer] of sent.entries()) {
      this.#settled.add(answer.key);
      this.#onlyInMemory.delete(answer.key);
      if (refusals[place]) this.refused.push({ ...answer, refused: refusals[place] });
    }
    this.waiting = this.waiting.filter((answer) => !this.#settled.has(answer.key));
    this.#erase(sent.filter((_, place) => !refusals[place]));
  }

  handOverRefused() {
    const refused = this.refused.splice(0);
    this.#erase(refused);
    return refused;
  }

  #erase(answers) {
    if (answers.length) this.#onDisk("readwrite", (store) => answers.forEach((answer) => store.delete(answer.key)));
  }
}
