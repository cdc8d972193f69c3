// The page's whole state, and what the user can do to it. Nothing in this folder draws: `changed` tells the views.

import { Checking } from "./checking.js";
import { areAlike, isRoutine, wordOf } from "./findings.js";
import { Problem, readLinks, readSetup } from "./server.js";
import { Settings } from "./settings.js";
import { Shelf } from "./shelf.js";

const TYPING_PAUSE_MS = 350;

const choice = (finding, index = 0) => ({ ...finding, options: [finding.options[index]] });

export class Workspace {
  shelf = new Shelf();
  settings = new Settings();
  checking = new Checking({ prepare: () => this.#prepare(), changed: () => this.changed() });
  /** The server's categories, formats, limits and large model, once it has answered. */
  setup = null;
  /** What is `said` of the last action, whether it `isProblem`, and an `offer`: a button's label and its action. */
  notice = null;
  #linking = null;

  /** `changed` gets `{ reveal }` when the views should scroll to the "finding", the "caret" or the reader's "place". */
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

  /** A text that was there before the page could say where it will be sent waits for the user. */
  async ready() {
    if (this.setup) return this.setup;
    const setup = await readSetup();
    if (!this.setup && setup.llm && this.draft.text) this.checking.stop("held");
    this.setup = setup;
    this.changed();
    return setup;
  }

  tell(said, details = {}) {
    this.notice = said && { said, ...details };
    this.changed();
  }

  /** Run an action that may fail, and tell the user why if it does. What was told before is then out of date. */
  async attempt(action) {
    this.tell(null);
    try {
      await action();
    } catch (error) {
      this.tell(error.said ?? ["broken", error.message], { isProblem: true });
    }
  }

  /** `input` is as `Draft.type` takes it. Half-typed pinyin is not checked. */
  type(text, input) {
    if (!this.draft.type(text, input)) return this.tell(["keepsStructure"], { isProblem: true });
    this.#edited({ delay: input.kind === "composition" ? null : TYPING_PAUSE_MS });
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

  /** A finding that has no fix is noted for the errata table. */
  accept(index = 0) {
    const { current } = this.draft;
    const option = current?.options[index];
    if (option?.changes.length) this.#decide((draft) => draft.accept([choice(current, index)]));
    else if (option && !index) this.#decide((draft) => draft.remark(current, "noted"));
  }

  acceptAll(isWanted = () => true) {
    const wanted = this.draft.open.filter(isWanted);
    this.#decide((draft) => draft.accept(wanted.filter(isRoutine).map((finding) => choice(finding))));
    const nLeft = wanted.filter((finding) => finding.needsReview).length;
    if (nLeft) this.tell(["leftForReview", nLeft, this.setup.llm?.model]);
  }

  acceptAlike() {
    const { current } = this.draft;
    if (current) this.acceptAll((finding) => areAlike(finding, current));
  }

  dismiss() {
    if (this.draft.current) this.#decide((draft) => draft.remark(draft.current, "dismissed"));
  }

  reopen(decision) {
    this.#decide((draft) => draft.reopen(decision));
  }

  /** `direction` is "undo" or "redo". */
  travel(direction) {
    const added = this.draft[direction]();
    if (added) this.#setWord(added, direction === "redo");
    this.#edited({ reveal: "caret" });
    if (added) this.tell([direction === "redo" ? `added.${added.list}` : "removed", added.word]);
  }

  /** The draft, once its links have followed its mended headings. Nothing may leave the page before that. */
  async linked() {
    const { draft } = this;
    while (draft.marks.unlinked !== null) await (this.#linking ??= this.#relink(draft));
    return draft;
  }

  setFormat(suffix) {
    Object.assign(this.draft, { suffix, mayHaveLinks: true });
    this.#edited();
  }

  changeSettings(values) {
    this.settings.change(values);
    this.#reread();
  }

  /** What the server has said is in the other language, so it is asked again. */
  changeLanguage() {
    if (["done", "failed"].includes(this.checking.phase)) this.checking.request();
    this.tell(null);
  }

  switchCategories(names, isOn) {
    this.#drop((finding) => names.includes(finding.category) && !isOn);
    const switched = Object.fromEntries(names.map((name) => [name, isOn]));
    this.changeSettings({ switches: { ...this.settings.values.switches, ...switched } });
  }

  /** `list` is "protect" or "terms". Undo takes the word out again. */
  addWord(list, word) {
    if (!this.settings.values[list].includes(word)) {
      this.draft.remember({ list, word });
      this.#setWord({ list, word }, true);
      this.#drop((finding) => wordOf(finding) === word);
      this.checking.request();
    }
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
    this.tell(null);
  }

  /** `action` gets the shelf, and may put another draft on show. */
  onShelf(action) {
    const shown = this.draft;
    this.shelf.savePlace();
    action(this.shelf);
    if (this.draft !== shown) {
      this.notice = null;
      this.checking.forgetAll();
      this.checking.resume();
    }
    this.changed({ reveal: this.draft !== shown && "place" });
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
    const hasNewSettings = JSON.stringify(this.settings.values) !== values;
    if (hasNewSettings) this.checking.forgetAll();
    if ((hasNewSettings || this.draft !== shown) && this.checking.phase !== "held")
      this.checking.request(TYPING_PAUSE_MS);
    this.changed();
  }

  /** A term also mends its near-misses, which may stand anywhere. */
  #setWord({ list, word }, isListed) {
    const others = this.settings.values[list].filter((one) => one !== word);
    this.settings.change({ [list]: isListed ? [...others, word] : others });
    if (list === "terms") this.checking.forgetAll();
    else this.checking.forget(word, this.draft.text);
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
    this.#edited({ isChanged: this.draft.text !== text, reveal: "finding" });
    this.linked().catch(() => {}); // The next check, copy or download tries again, and tells of a failure.
  }

  #edited({ delay = 0, isChanged = true, reveal } = {}) {
    this.notice = null;
    this.shelf.save();
    if (isChanged) {
      this.checking.outdate();
      this.checking.request(delay);
    }
    this.changed({ reveal });
  }

  async #relink(draft) {
    const [{ text }, before] = [draft, draft.marks.unlinked];
    const splices = await readLinks({ ...draft.source(), before }).finally(() => (this.#linking = null));
    if (draft.text !== text || draft.marks.unlinked !== before) return;
    draft.relink(splices);
    this.shelf.save(draft);
    if (splices.length) this.changed();
  }

  async #prepare() {
    const [setup, draft] = [await this.ready(), this.draft];
    const length = Array.from(draft.text).length;
    if (length > setup.limits.characters) throw new Problem("tooLong", length, setup.limits.characters);
    return { draft: await this.linked(), options: this.settings.options(setup) };
  }
}
