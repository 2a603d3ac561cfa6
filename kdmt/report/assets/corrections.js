// A review's corrections, on their way from the keyboard to where they are saved.
// The browser holds each from its first keystroke, so a reload or a failed request loses none.

import { local } from "./storage.js";

// What the reviewer has made of a segment, whether or not it is saved yet.
export const correctionOf = (segment) =>
  segment.unsaved ?? { runs: segment.target_runs, confirmed: Boolean(segment.confirmed) };

export class Corrections {
  #sending = new Map();
  #waiting = new Set();
  atRisk = false; // the browser could not store one

  // `answered` gets a segment, and the new facts that saving it brought, if it was saved.
  constructor(host, answered) {
    Object.assign(this, { host, answered });
  }

  // Take up those that were left when the page was last closed.
  resume(segments) {
    for (const key of local.keys(this.#key({ number: "" }))) this.takeUp(segments, key);
    return this.#waiting.size;
  }

  // Returns the segment, if the browser has a correction of one under this key.
  takeUp(segments, key) {
    const [segment, kept] = [segments[key.split(":").at(-1)], local.get(key)];
    if (!segment || key !== this.#key(segment) || segment.source !== kept?.source) return undefined;
    const { runs, confirmed, version } = kept;
    Object.assign(segment, { unsaved: { runs, confirmed }, version });
    this.#waiting.add(segment);
    return segment;
  }

  change(segment, correction) {
    segment.unsaved = correction;
    this.#waiting.add(segment);
    this.#keep(segment);
    this.#send(segment);
  }

  // Of a segment that someone else has changed meanwhile, either text can stand.
  overruleRival(segment) {
    segment.version = segment.rival.version;
    this.change(segment, segment.unsaved);
  }

  takeRival(segment) {
    const { rival } = segment;
    segment.failure = segment.rival = undefined;
    this.#settle(segment);
    this.answered(segment, rival);
  }

  get unsaved() {
    return this.#waiting.size;
  }

  // Resolves when all are saved, and fails with the first that cannot be.
  async saved() {
    for (const segment of [...this.#waiting]) {
      await this.#send(segment);
      if (segment.failure) throw new Error(`Segment ${segment.number + 1} is not saved. ${segment.failure}`);
    }
  }

  #key(segment) {
    return `${this.host.name}:correction:${segment.number}`;
  }

  #keep(segment) {
    const { unsaved, source, version } = segment;
    if (!local.set(this.#key(segment), { ...unsaved, source, version })) this.atRisk = true;
  }

  #settle(segment) {
    segment.unsaved = undefined;
    this.#waiting.delete(segment);
    if (!this.host.offline) local.remove(this.#key(segment));
  }

  // One request at a time for a segment, so that an older text cannot arrive last.
  // What is typed meanwhile goes into the next.
  #send(segment) {
    if (!this.#sending.has(segment)) {
      this.#sending.set(segment, this.#sendLatest(segment).finally(() => this.#sending.delete(segment)));
    }
    return this.#sending.get(segment);
  }

  async #sendLatest(segment) {
    while (segment.unsaved) {
      const sent = segment.unsaved;
      let facts;
      try {
        facts = await this.host.save(segment, sent);
        segment.failure = segment.rival = undefined;
      } catch (error) {
        if (segment.unsaved) Object.assign(segment, { failure: error.message, rival: error.rival });
        return this.answered(segment);
      }
      segment.version = facts.version;
      if (segment.unsaved === sent) this.#settle(segment);
      else if (segment.unsaved) this.#keep(segment);
      this.answered(segment, facts);
    }
  }
}
