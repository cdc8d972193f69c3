// Keeps a draft's findings up to date. They are kept by passage, so an edit has only its own passage read again.

import { byStart, endOf } from "./findings.js";
import { check, Problem } from "./server.js";

const RETRY_MS = 2000;
/** Results that come faster than this are drawn together. */
const DRAW_MS = 200;
/** Passages that have left the text, and that an undo may bring back. */
const MOST_SPARE = 200;

export class Checking {
  /** "checking", "done", "stopped" by the user, or "failed" with a `problem`. */
  phase = "checking";
  problem = null;
  plan = null;
  share = 0;
  #found = new Map();
  #abort = new AbortController();
  #timer;
  #prepare;
  #changed;
  #relink;

  /** `prepare` gives the draft and the options to check it with, or throws a Problem. `relink` gets splices to make. */
  constructor({ prepare, changed, relink }) {
    [this.#prepare, this.#changed, this.#relink] = [prepare, changed, relink];
  }

  /** Check after `delay` milliseconds, unless the user has stopped checking. A null `delay` waits for another call. */
  request(delay = 0) {
    this.#cancel();
    if (this.phase === "stopped") return;
    [this.phase, this.problem] = ["checking", null];
    if (delay !== null) this.#timer = setTimeout(() => this.#run(this.#abort.signal), delay);
  }

  stop() {
    this.#cancel();
    [this.phase, this.problem] = ["stopped", null];
  }

  resume() {
    this.phase = "checking";
    this.request();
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

  #cancel() {
    clearTimeout(this.#timer);
    this.#abort.abort();
    this.#abort = new AbortController();
  }

  async #run(signal) {
    let drawing = null;
    try {
      const { draft, options } = await this.#prepare();
      const body = { ...draft.source(), headings: draft.formerHeadings, known: [...this.#found.keys()], ...options };
      let hasPlan = false;
      const show = () => {
        drawing = null;
        if (signal.aborted) return;
        this.#show(draft);
        this.#changed();
      };
      for await (const { plan, found = {} } of check(body, signal)) {
        if (signal.aborted) return;
        for (const [key, findings] of Object.entries(found)) this.#found.set(key, findings);
        if (plan) {
          [draft.headings, draft.formerHeadings] = [plan.headings, null];
          if (plan.links.length) return this.#relink(plan.links);
          this.#adopt(plan);
          hasPlan = true;
          show();
        } else drawing ??= setTimeout(show, DRAW_MS);
      }
      if (signal.aborted) return;
      if (hasPlan) this.#show(draft);
      if (!hasPlan || this.share < 1) throw new Problem("unreachable");
      this.phase = "done";
    } catch (error) {
      if (signal.aborted) return;
      [this.phase, this.problem] = ["failed", error.said ?? ["broken", error.message]];
      if (this.problem[0] === "busy") this.#timer = setTimeout(() => this.request(), RETRY_MS);
    }
    this.#changed();
  }

  #adopt(plan) {
    this.plan = plan;
    const keys = new Set(plan.passages.map(([key]) => key));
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
    const keys = this.plan.passages.map(([key]) => key);
    this.share = keys.length ? keys.filter((key) => this.#found.has(key)).length / keys.length : 1;
  }
}
