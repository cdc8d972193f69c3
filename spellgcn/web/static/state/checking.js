// Keeps a draft's findings up to date. They are kept by passage, so an edit has only its own passage read at once.
// Whether a rare word is a term rests on the whole text, so the other passages are read again when the user has paused.

import { check, Problem } from "./server.js";
import { byStart, endOf } from "./splices.js";

const RETRY_MS = 2000;
const REREAD_MS = 2000;
/** Results that come faster than this are drawn together. */
const DRAW_MS = 200;
/** Passages that have left the text, and that an undo may bring back. */
const MOST_SPARE = 200;

export class Checking {
  /** "checking", "done", "stopped" by the user, "held" until the user acts, or "failed" with a `problem`. */
  phase = "checking";
  problem = null;
  plan = null;
  share = 0;
  #found = new Map();
  /** The keys of passages that were read before the last edit, and of those that the large model failed to read. */
  #stale = new Set();
  #missed = new Set();
  #abort = new AbortController();
  #timer;
  #prepare;
  #changed;

  /** `prepare` gives the draft and the options to check it with, or throws a Problem. */
  constructor({ prepare, changed }) {
    [this.#prepare, this.#changed] = [prepare, changed];
  }

  get nMissed() {
    return this.#keys.filter((key) => this.#missed.has(key)).length;
  }

  /** Check after `delay` milliseconds, unless the user has stopped checking. A null `delay` waits for another call. */
  request(delay = 0) {
    this.#cancel();
    if (this.phase === "stopped") return;
    [this.phase, this.problem] = ["checking", null];
    if (delay !== null) this.#schedule(delay, this.#missed);
  }

  /** `phase` is "stopped" or "held". */
  stop(phase = "stopped") {
    this.#cancel();
    [this.phase, this.problem] = [phase, null];
  }

  resume() {
    this.phase = "checking";
    this.request();
  }

  /** What was found so far stays on show, and is read again after a pause. */
  outdate() {
    this.#stale = new Set(this.#found.keys());
  }

  forgetAll() {
    this.#found.clear();
    [this.plan, this.share] = [null, 0];
  }

  /** Forget the passages of `text` that may hold `word`. Markup can split it, so one character is looked for. */
  forget(word, text) {
    const safe = (this.plan?.passages ?? []).filter(([, start, end]) => !text.slice(start, end).includes(word[0]));
    const keys = new Set(this.phase === "done" ? safe.map(([key]) => key) : []);
    for (const key of this.#found.keys()) if (!keys.has(key)) this.#found.delete(key);
  }

  get #keys() {
    return (this.plan?.passages ?? []).map(([key]) => key);
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#abort.abort();
    this.#abort = new AbortController();
  }

  #schedule(delay, reread) {
    const { signal } = this.#abort;
    this.#timer = setTimeout(() => this.#run(signal, reread), delay);
  }

  async #run(signal, reread) {
    try {
      await this.#read(signal, reread);
      this.phase = "done";
      if (this.#keys.some((key) => this.#stale.has(key))) this.#schedule(REREAD_MS, this.#stale);
    } catch (error) {
      if (signal.aborted) return;
      [this.phase, this.problem] = ["failed", error.said ?? ["broken", error.message]];
      if (this.problem[0] === "busy") this.#timer = setTimeout(() => this.request(), RETRY_MS);
    }
    this.#changed();
  }

  /** Read the passages that are new or in `reread`, from the reader's place on. */
  async #read(signal, reread) {
    const { draft, options } = await this.#prepare();
    const known = [...this.#found.keys()].filter((key) => !reread.has(key));
    const body = { ...draft.source(), known, start: draft.marks.cursor, ...options };
    const [missed, awaited] = [new Set(), new Set()];
    let [drawing, hasPlan] = [null, false];
    const show = () => {
      drawing = null;
      if (signal.aborted) return;
      this.#show(draft);
      this.#changed();
    };
    for await (const { plan, found = {}, unreadByLlm = [] } of check(body, signal)) {
      signal.throwIfAborted();
      for (const key of unreadByLlm) for (const keys of [missed, this.#missed]) keys.add(key);
      for (const [key, findings] of Object.entries(found)) {
        this.#found.set(key, findings);
        for (const keys of [awaited, this.#stale]) keys.delete(key);
        if (!missed.has(key)) this.#missed.delete(key);
      }
      if (plan) {
        this.#adopt(plan);
        for (const key of this.#keys) if (!this.#found.has(key) || reread.has(key)) awaited.add(key);
        [draft.mayHaveLinks, hasPlan] = [plan.hasLinks, true];
        show();
      } else drawing ??= setTimeout(show, DRAW_MS);
    }
    signal.throwIfAborted();
    clearTimeout(drawing);
    if (hasPlan) this.#show(draft);
    if (!hasPlan || awaited.size) throw new Problem("unreachable");
  }

  #adopt(plan) {
    this.plan = plan;
    const keys = new Set(this.#keys);
    const spare = [...this.#found.keys()].filter((key) => !keys.has(key));
    for (const key of spare.slice(0, -MOST_SPARE)) this.#found.delete(key);
  }

  /** A passage that is still to be read keeps its old underlines, which would otherwise flicker at each edit. */
  #show(draft) {
    const [findings, waiting] = [[], new Uint8Array(draft.text.length)];
    for (const [key, start, end] of this.plan.passages) {
      if (!this.#found.has(key)) waiting.fill(1, start, end);
      for (const finding of this.#found.get(key) ?? []) findings.push({ ...finding, start: start + finding.start });
    }
    findings.push(...draft.marks.findings.filter((finding) => waiting[finding.start]));
    let done = 0;
    draft.setFindings(findings.sort(byStart).filter((one) => endOf(one) > done && (done = endOf(one))));
    const keys = this.#keys;
    this.share = keys.length ? keys.filter((key) => this.#found.has(key)).length / keys.length : 1;
  }
}
