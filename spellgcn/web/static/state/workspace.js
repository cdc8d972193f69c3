// The page's whole state, and what the user can do to it. Nothing in this folder draws: `changed` tells the views.

import { Checking } from "./checking.js";
import { areAlike, wordOf } from "./findings.js";
import { Problem, readSetup } from "./server.js";
import { Settings } from "./settings.js";
import { Shelf } from "./shelf.js";

const TYPING_PAUSE_MS = 350;

export class Workspace {
  shelf = new Shelf();
  settings = new Settings();
  checking = new Checking({
    prepare: () => this.#prepare(),
    changed: () => this.changed(),
    relink: (splices) => {
      this.draft.amend(splices);
      this.#edited();
    },
  });
  /** The server's categories, formats and limits, once it has answered. */
  setup = null;
  /** A message on the last action, and whether it tells of a failure. */
  notice = null;

  /** `changed` gets `{ reveal }` when the views should scroll to the "finding" or to the "caret". */
  constructor(changed) {
    this.changed = changed;
    this.checking.request();
  }

  get draft() {
    return this.shelf.draft;
  }

  get hasUnsaved() {
    return this.shelf.hasUnsaved || this.settings.hasUnsavedWords;
  }

  async ready() {
    return (this.setup ??= await readSetup());
  }

  tell(said, isProblem = false) {
    this.notice = said && { said, isProblem };
    this.changed();
  }

  /** Run an action that may fail, and tell the user why if it does. */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.tell(error.said ?? ["broken", error.message], true);
    }
  }

  /** Half-typed pinyin is not checked. */
  type(text, caret, kind) {
    if (!this.draft.type(text, caret, kind)) return this.tell(["keepsStructure"], true);
    this.#edited({ delay: kind === "composition" ? null : TYPING_PAUSE_MS });
  }

  endComposition() {
    this.draft.pause();
    this.#edited({ delay: TYPING_PAUSE_MS });
  }

  select(finding, reveal = "finding") {
    this.draft.select(finding.start);
    this.changed({ reveal });
  }

  step(by) {
    const { open, current } = this.draft;
    if (current) this.select(open.at((open.indexOf(current) + by) % open.length));
  }

  accept(index = 0) {
    const { current } = this.draft;
    if (current?.options[index]) this.#decide((draft) => draft.accept([[current, current.options[index]]]));
  }

  acceptAll(isWanted = () => true) {
    const findings = this.draft.open.filter((finding) => finding.hasFix && isWanted(finding));
    this.#decide((draft) => draft.accept(findings.map((finding) => [finding, finding.options[0]])));
  }

  acceptAlike() {
    const { current } = this.draft;
    if (current) this.acceptAll((finding) => areAlike(finding, current));
  }

  dismiss() {
    if (this.draft.current) this.#decide((draft) => draft.dismiss(draft.current));
  }

  reopen(decision) {
    this.#decide((draft) => draft.reopen(decision));
  }

  /** `direction` is "undo" or "redo". */
  travel(direction) {
    this.draft[direction]();
    this.#edited({ reveal: "caret" });
  }

  setFormat(suffix) {
    this.draft.suffix = suffix;
    this.#edited();
  }

  changeSettings(values) {
    this.settings.change(values);
    this.#reread();
  }

  switchCategory(name, isOn) {
    this.#drop((finding) => finding.category === name && !isOn);
    this.changeSettings({ switches: { ...this.settings.values.switches, [name]: isOn } });
  }

  /** `list` is "protect" or "terms". A term also mends its near-misses, which may stand anywhere. */
  addWord(list, word) {
    this.settings.change({ [list]: [...new Set([...this.settings.values[list], word])] });
    this.#drop((finding) => wordOf(finding) === word);
    if (list === "terms") this.checking.forgetAll();
    else this.checking.forget(word, this.draft.text);
    this.checking.request();
    this.tell([`added.${list}`, word]);
  }

  /** Stop a check, go on with one that was stopped or has failed, or read a checked text again from the start. */
  toggleChecking() {
    if (this.checking.phase === "checking") this.checking.stop();
    else this.checkNow();
    this.changed();
  }

  checkNow() {
    if (this.checking.phase === "done") this.checking.forgetAll();
    this.checking.resume();
    this.changed();
  }

  /** `action` gets the shelf, and may put another draft on show. */
  onShelf(action) {
    const shown = this.draft;
    action(this.shelf);
    if (this.draft !== shown) {
      this.notice = null;
      this.checking.forgetAll();
      this.checking.resume();
    }
    this.changed({ reveal: this.draft !== shown && "caret" });
  }

  clear() {
    this.settings.clear();
    this.onShelf((shelf) => shelf.clear());
  }

  /** Another tab has stored something. */
  refresh() {
    const [shown, values] = [this.draft, JSON.stringify(this.settings.values)];
    this.shelf.refresh();
    this.settings.refresh();
    if (JSON.stringify(this.settings.values) !== values) return this.#reread();
    if (this.draft !== shown) this.checking.request(TYPING_PAUSE_MS);
    this.changed();
  }

  #drop(isGone) {
    this.draft.setFindings(this.draft.marks.findings.filter((finding) => !isGone(finding)));
  }

  #reread() {
    this.checking.forgetAll();
    this.checking.request();
    this.changed();
  }

  #decide(action) {
    const { text } = this.draft;
    action(this.draft);
    if (this.draft.text !== text) this.draft.formerHeadings ??= this.draft.headings;
    this.#edited({ isChanged: this.draft.text !== text, reveal: "finding" });
  }

  #edited({ delay = 0, isChanged = true, reveal } = {}) {
    this.notice = null;
    this.shelf.save();
    if (isChanged) this.checking.request(delay);
    this.changed({ reveal });
  }

  async #prepare() {
    const setup = await this.ready();
    const [length, { limits }, options] = [Array.from(this.draft.text).length, setup, this.settings.options(setup)];
    if (length > limits.characters) throw new Problem("tooLong", length, limits.characters);
    for (const words of [options.protect, options.terms]) {
      const long = words.find((word) => Array.from(word).length > limits.wordLength);
      if (long) throw new Problem("wordTooLong", long.slice(0, 10), limits.wordLength);
      if (words.length > limits.words) throw new Problem("tooManyWords", words.length, limits.words);
    }
    return { draft: this.draft, options };
  }
}
