// One text with its findings and decisions. Typing and deciding share one history, so undo takes back whichever was last.

import { acceptance, byStart, contextOf, dismissal, endOf, isSameContext, placeOf } from "./findings.js";
import { applySplices, difference, follow, invert, shifted, track } from "./splices.js";

const MOST_STEPS = 500;
const MOST_ADRIFT = 500;

export class Draft {
  /**
   * `adrift` are dismissals that have lost their place, `changes` are where the text differs from its file, and
   * `fixed` are the parts of a file that is not text that can't be edited. No list is ever changed in place, so the
   * history can share them.
   */
  marks = { findings: [], decisions: [], adrift: [], changes: [], fixed: [], cursor: 0 };
  caret = 0;
  /** The text's headings at its last check, and those before decisions whose links have yet to follow. */
  headings = null;
  formerHeadings = null;
  #past = [];
  #future = [];
  #run = null;

  /** `file` describes the file that the text came from. `suffix` is the format that the user chose for other text. */
  constructor({ id, text = "", file = null, suffix = "", savedAt = Date.now(), ...marks }) {
    Object.assign(this, { id, text, file, suffix, savedAt });
    for (const name of ["decisions", "adrift", "changes", "fixed"]) this.marks[name] = marks[name] ?? [];
  }

  get record() {
    const [{ id, text, file, suffix, savedAt }, { decisions, adrift, changes, fixed }] = [this, this.marks];
    return { id, text, file, suffix, savedAt, decisions, adrift, changes, fixed };
  }

  /** What the server needs to find the prose, in the text as it is or after `splices`. */
  source(splices = []) {
    const fixed = follow(this.marks.fixed, splices).kept.map((part) => [part.start, endOf(part)]);
    const name = this.file?.name ?? (this.suffix && `draft${this.suffix}`);
    const layout = this.file?.isText === false && { fixed, beyond: this.file.beyond };
    return { text: applySplices(this.text, splices), name, ...layout };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The findings that wait for a decision. */
  get open() {
    const decided = new Set(this.marks.decisions.map(placeOf));
    return this.marks.findings.filter((finding) => !decided.has(placeOf(finding)));
  }

  /** The finding that the card shows and the keys act on. */
  get current() {
    const open = this.open;
    return open.find((finding) => finding.start >= this.marks.cursor) ?? open[0];
  }

  get accepted() {
    return this.marks.decisions.filter((decision) => decision.verdict === "accepted");
  }

  select(position) {
    this.#mark({ cursor: position });
  }

  setFindings(findings) {
    const shown = this.current;
    let { decisions, adrift } = this.marks;
    this.#mark({ findings });
    for (const finding of adrift.length ? this.open : []) {
      const context = contextOf(this.text, finding);
      const known = adrift.find((one) => isSameContext(one, context));
      if (known) [decisions, adrift] = [[...decisions, dismissal(finding)], adrift.filter((one) => one !== known)];
    }
    // The card must not change under the user's hand when results come.
    this.#mark({ decisions: decisions.toSorted(byStart), adrift, cursor: shown?.start ?? this.marks.cursor });
  }

  /** Take the editor's new text, or give false if the file can't hold it. Input of one `kind` in a row is one step. */
  type(text, caret, kind) {
    const splice = difference(this.text, text, caret);
    const [start, end, typed] = splice;
    if (start === end && !typed) return true;
    if (this.file?.isText === false && !this.#fitsFile(splice)) {
      this.caret = start;
      return false;
    }
    const isAdjacent = kind === "composition" || (start <= this.caret && this.caret <= end);
    if (!kind || this.#run?.kind !== kind || !isAdjacent) {
      this.#begin();
      this.#run = { kind, text: this.text };
    }
    this.#splice([splice]);
    this.select(start && text.lastIndexOf("\n", start - 1) + 1);
    return true;
  }

  /** End a run of typing. One that came to nothing, such as a cancelled composition, leaves no step. */
  pause() {
    if (this.#run?.text === this.text) this.marks = this.#past.pop().marks;
    this.#run = null;
  }

  /** `choices` are pairs of a finding and one of its options, in order. */
  accept(choices) {
    choices = choices.filter(([finding], index) => !index || finding.start >= endOf(choices[index - 1][0]));
    if (!choices.length) return;
    this.#begin();
    let shift = 0;
    const made = choices.map(([finding, option]) => {
      const decision = { ...acceptance(this.text, finding, option), start: finding.start + shift };
      shift += decision.length - finding.length;
      return decision;
    });
    const taken = new Set(choices.map(([finding]) => finding));
    this.#mark({ findings: this.marks.findings.filter((finding) => !taken.has(finding)) });
    this.#splice(choices.flatMap(([finding, option]) => shifted(option.changes, finding.start)));
    this.#decide(made);
  }

  /** Make more changes in the last step, as when links must follow a mended heading. */
  amend(splices) {
    const moved = (start) => follow([{ start, length: 0 }], splices).kept[0]?.start ?? start;
    const [caret, cursor] = [moved(this.caret), moved(this.marks.cursor)];
    if (this.canUndo) this.#splice(splices);
    this.#future.length = 0;
    this.select(cursor);
    this.caret = caret;
  }

  dismiss(finding) {
    this.#begin();
    this.#decide([dismissal(finding)]);
  }

  /** Take back one decision, however long ago it was made. */
  reopen(decision) {
    this.#begin();
    this.#mark({ decisions: this.marks.decisions.filter((one) => one !== decision), cursor: decision.start });
    this.#splice(shifted(decision.undo ?? [], decision.start));
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** A change must lie within one paragraph's prose, or beside some, whose formatting it takes. */
  #fitsFile(splice) {
    const [[start, end, typed], { fixed, changes }] = [splice, this.marks];
    if (/[\n\t]/.test(this.text.slice(start, end) + typed) || follow(fixed, [splice]).lost.length) return false;
    const isProse = (at) => (this.text[at] ?? "\n") !== "\n" && !follow(fixed, [[at, at + 1, ""]]).lost.length;
    return isProse(start - 1) || isProse(start) || changes.some((change) => change.start === start);
  }

  #mark(marks) {
    this.marks = { ...this.marks, ...marks };
  }

  #decide(made) {
    this.#mark({ decisions: [...this.marks.decisions, ...made].sort(byStart), cursor: made[0].start + 1 });
    this.caret = endOf(made[0]);
  }

  #begin() {
    this.pause();
    this.#past.push({ undo: [], marks: this.marks });
    if (this.#past.length > MOST_STEPS) this.#past.shift();
    this.#future.length = 0;
  }

  #splice(splices) {
    if (!splices.length) return;
    const { findings, decisions, adrift, changes, fixed } = this.marks;
    const { kept, lost } = follow(decisions, splices);
    const loosed = lost.filter((one) => one.verdict === "dismissed").map((one) => contextOf(this.text, one));
    this.#mark({
      findings: follow(findings, splices).kept,
      fixed: follow(fixed, splices).kept,
      decisions: kept,
      adrift: [...adrift, ...loosed].slice(-MOST_ADRIFT),
      changes: this.file ? track(changes, splices) : [],
    });
    this.#past.at(-1).undo.push(this.#apply(splices));
  }

  #apply(splices) {
    const inverse = invert(this.text, splices);
    [this.text, this.caret] = [applySplices(this.text, splices), inverse[0][1]];
    return inverse;
  }

  #travel(from, to) {
    this.pause();
    const step = from.pop();
    if (!step) return;
    to.push({ marks: this.marks, undo: step.undo.toReversed().map((splices) => this.#apply(splices)) });
    this.marks = step.marks;
    if (!step.undo.length) this.caret = this.current?.start ?? this.caret;
  }
}
