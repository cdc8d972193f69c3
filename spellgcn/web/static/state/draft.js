// One text with its findings and decisions. Typing and deciding share one history, so undo takes back whichever was last.

import { accepting, isAccepted, isInForce, remark, reopening, stretched, undecided } from "./decisions.js";
import { paragraphsOf, recall, setAdrift } from "./paragraphs.js";
import { applySplices, byStart, difference, endOf, follow, invert, moved, overSelection } from "./splices.js";
import { fitsFile, stretchAt } from "./structure.js";

const MOST_STEPS = 500;
const STORED = ["decisions", "pasted", "adrift", "fixed", "edited", "unlinked"];

export class Draft {
  /**
   * What undo restores beside the text. No list is ever changed in place, so the history can share them.
   *
   *   pasted     the paragraphs as they were pasted, which are the original of a draft that has no file
   *   adrift     the paragraphs that were removed, with their decisions
   *   fixed      the parts that can't be edited, in a file that is not text
   *   edited     the numbers of the stretches between those parts and line ends that the user has typed in
   *   unlinked   the text before the decisions whose links have yet to follow, or null
   *   cursor     where the card's finding is, or is looked for
   */
  marks = { findings: [], decisions: [], pasted: [], adrift: [], fixed: [], edited: [], unlinked: null, cursor: 0 };
  caret = 0;
  /** The position of the first character in view. */
  top = 0;
  /** False once a check has found that the text has no links to its own headings. */
  mayHaveLinks = true;
  #past = [];
  #future = [];
  #run = null;
  #open = {};

  /** `file` describes the file that the text came from. `suffix` is the format that the user chose for other text. */
  constructor({ id, text = "", file = null, suffix = "", savedAt = Date.now(), ...stored }) {
    Object.assign(this, { id, text, file, suffix, savedAt });
    this.marks.pasted = file ? [] : paragraphsOf(text);
    for (const name of STORED) this.marks[name] = stored[name] ?? this.marks[name];
  }

  /** What is stored. Text that was removed is kept only for the sake of its decisions. */
  get record() {
    const { id, text, file, suffix, savedAt, marks } = this;
    const adrift = marks.adrift.filter((paragraph) => paragraph.decisions.length);
    return {
      id,
      text,
      file,
      suffix,
      savedAt,
      ...Object.fromEntries(STORED.map((name) => [name, marks[name]])),
      adrift,
    };
  }

  /** What the server needs to find the prose, in the text as it is or after `splices`. */
  source(splices = []) {
    const fixed = follow(this.marks.fixed, splices).kept.map((part) => [part.start, endOf(part)]);
    const name = this.file?.name ?? (this.suffix && `draft${this.suffix}`);
    const { beyond, labels, locked } = this.file ?? {};
    const layout = this.#keepsStructure && { fixed, beyond, labels, locked };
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
    const { marks, text } = this;
    if (this.#open.marks !== marks) this.#open = { marks, findings: undecided(text, marks.findings, marks.decisions) };
    return this.#open.findings;
  }

  /** The finding that the card shows and the keys act on. */
  get current() {
    return this.open.find((finding) => finding.start >= this.marks.cursor) ?? this.open[0];
  }

  /** The decisions that are in force. */
  get decided() {
    return this.marks.decisions.filter((decision) => isInForce(this.text, decision));
  }

  select(position) {
    this.#mark({ cursor: position });
  }

  /** The card must not change under the user's hand when results come. */
  setFindings(findings) {
    this.#mark({ findings, cursor: this.current?.start ?? this.marks.cursor });
  }

  /**
   * Take the editor's new text, or give false if the file can't hold it. `selection` is as it was before the input.
   * Input of one `kind` in a row is one step, and input with no kind is a cut or a paste.
   */
  type(text, { caret, selection = [0, 0], kind }) {
    const replaced = !this.#keepsStructure && overSelection(this.text, text, selection);
    const splice = replaced || difference(this.text, text, caret);
    const [start, end, typed] = splice;
    if (text === this.text) return true;
    if (this.#keepsStructure && !fitsFile(this, splice)) {
      this.caret = start;
      return false;
    }
    const isAdjacent = kind === "composition" || (start <= this.#run?.end && this.#run.end <= end);
    if (!kind || this.#run?.kind !== kind || !isAdjacent) {
      this.#begin();
      this.#run = { kind, text: this.text };
    }
    const { decisions, adrift, fixed, edited } = this.marks;
    if (this.#keepsStructure) this.#mark({ edited: [...new Set([...edited, stretchAt(this.text, fixed, start)])] });
    const isAll = start === 0 && end === this.text.length;
    const kept = isAll && (!kind || end > 1) ? [] : stretched(this.text, decisions, [splice]);
    if (!kind) this.#mark({ adrift: setAdrift(adrift, this.text, decisions, splice) });
    this.#splice([splice], kept);
    if (!kind && typed.length > 1) this.#paste(splice, isAll);
    this.caret = this.#run.end = start + typed.length;
    this.mayHaveLinks = true;
    this.select(start && text.lastIndexOf("\n", start - 1) + 1);
    return true;
  }

  /** End a run of typing. One that came to nothing, such as a cancelled composition, leaves no step. */
  pause() {
    if (this.#run?.text === this.text) this.marks = this.#past.pop().marks;
    this.#run = null;
  }

  /** `choices` are findings in order, each with only the option that was chosen. */
  accept(choices) {
    choices = choices.filter((choice, index) => !index || choice.start >= endOf(choices[index - 1]));
    if (!choices.length) return;
    this.#begin();
    const { splices, decisions } = accepting(this.text, this.marks.decisions, choices);
    const taken = new Set(choices.map(({ start }) => start));
    this.#mark({ findings: this.marks.findings.filter(({ start }) => !taken.has(start)), cursor: choices[0].start });
    this.#mend(splices, decisions);
  }

  /** Dismiss or note a finding. */
  remark(finding, verdict) {
    this.#begin();
    const decisions = [...this.marks.decisions, remark(this.text, finding, verdict)].sort(byStart);
    this.#mark({ decisions, cursor: finding.start });
  }

  /** Take back one decision, however long ago it was made. */
  reopen(decision) {
    this.#begin();
    const { splices, decisions } = reopening(this.text, this.marks.decisions, decision);
    this.#mend(splices, decisions);
    this.select(decision.start);
  }

  /** Make links follow the mended headings, as a part of the last step. */
  relink(splices) {
    const cursor = moved(this.marks.cursor, splices);
    if (splices.length && !this.canUndo) this.#begin();
    if (splices.length) this.#future.length = 0;
    this.#splice(splices, stretched(this.text, this.marks.decisions, splices));
    this.#mark({ unlinked: null, cursor });
  }

  /** Start a step for an `action` outside the draft. Undo and redo give it back, for their caller to act on. */
  remember(action) {
    this.#begin();
    this.#past.at(-1).action = action;
  }

  undo() {
    return this.#travel(this.#past, this.#future);
  }

  redo() {
    return this.#travel(this.#future, this.#past);
  }

  get #keepsStructure() {
    return this.file?.isText === false;
  }

  #mark(marks) {
    this.marks = { ...this.marks, ...marks };
  }

  #begin() {
    this.pause();
    this.#past.push({ undo: [], marks: this.marks });
    if (this.#past.length > MOST_STEPS) this.#past.shift();
    this.#future.length = 0;
  }

  /** A text that takes the place of the whole is a new original, unless it is the old one moved about. */
  #paste(splice, isAll) {
    const { decisions, fresh, adrift, isNew } = recall(this.marks.adrift, splice);
    const [start, , typed] = splice;
    const isOutside = (one) => endOf(one) <= start || one.start >= start + typed.length;
    const isHeld = this.marks.decisions.some((one) => isAccepted(one) && !isOutside(one));
    const whole = new Set(this.file ? [] : paragraphsOf(this.text));
    const startsAfresh = isAll && isNew;
    this.#mark({
      decisions: [...this.marks.decisions, ...(isHeld ? [] : decisions)].sort(byStart),
      pasted: [...(startsAfresh ? [] : this.marks.pasted), ...fresh.filter((line) => whole.has(line))],
      adrift: startsAfresh ? [] : adrift,
    });
  }

  #mend(splices, decisions) {
    const hasLinks = splices.length && this.mayHaveLinks && !this.#keepsStructure;
    if (hasLinks) this.#mark({ unlinked: this.marks.unlinked ?? this.text });
    this.#splice(splices, decisions);
  }

  #splice(splices, decisions) {
    const [findings, fixed] = [this.marks.findings, this.marks.fixed].map((marks) => follow(marks, splices).kept);
    this.#mark({ findings, fixed, decisions });
    if (!splices.length) return;
    this.#past.at(-1).undo.push(this.#apply(splices));
    this.caret = moved(this.caret, splices);
  }

  #apply(splices) {
    const inverse = invert(this.text, splices);
    this.text = applySplices(this.text, splices);
    return inverse;
  }

  #travel(from, to) {
    this.pause();
    const step = from.pop();
    if (!step) return null;
    const undo = step.undo.toReversed().map((splices) => this.#apply(splices));
    to.push({ ...step, marks: this.marks, undo });
    [this.marks, this.mayHaveLinks] = [step.marks, true];
    this.caret = undo.at(-1)?.[0][1] ?? this.current?.start ?? this.caret;
    return step.action;
  }
}
