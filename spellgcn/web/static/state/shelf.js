// All the drafts. Opening a file or starting afresh makes another, so that no text is ever written over.

import { Draft } from "./draft.js";
import * as storage from "./storage.js";

const KIND = "draft.";
/** Where the reader was in a draft. It is apart, so that reading alone never writes a text. */
const PLACE = "place.";

export class Shelf {
  /** Those that this tab has shown, with their histories. */
  #held = new Map();
  #unsaved = new Set();

  constructor() {
    const id = storage.readTab() ?? this.records[0]?.id;
    if (id) this.show(id);
    else this.start();
  }

  /** The newest first. */
  get records() {
    const stored = storage.names().filter((name) => name.startsWith(KIND));
    const records = new Map(
      stored
        .map(storage.read)
        .filter(Boolean)
        .map((record) => [record.id, record]),
    );
    for (const id of this.#unsaved) records.set(id, this.#held.get(id).record);
    return [...records.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  start(content = {}) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#held.set(id, new Draft({ id, ...content }));
    this.show(id);
    this.save();
  }

  show(id) {
    if (!this.#held.has(id)) this.#held.set(id, load(id));
    this.draft = this.#held.get(id);
    storage.writeTab(id);
  }

  savePlace() {
    const { id, text, current, marks, caret, top } = this.draft;
    storage.write(PLACE + id, text ? { cursor: current?.start ?? marks.cursor, caret, top } : null);
  }

  save(draft = this.draft) {
    if (this.#held.get(draft.id) !== draft) return;
    const isEmpty = !draft.text && !draft.file;
    draft.savedAt = Date.now();
    if (storage.write(KIND + draft.id, isEmpty ? null : draft.record) || isEmpty) this.#unsaved.delete(draft.id);
    else this.#unsaved.add(draft.id);
  }

  remove({ id, file }) {
    for (const kind of [KIND, PLACE]) storage.write(kind + id, null);
    this.#held.delete(id);
    this.#unsaved.delete(id);
    if (file && !this.records.some((other) => other.file?.digest === file.digest)) storage.dropFiles(file.digest);
    if (id === this.draft.id) this.start();
    else if (this.#unsaved.has(this.draft.id)) this.save();
  }

  clear() {
    for (const name of storage.names()) storage.write(name, null);
    storage.dropFiles();
    this.#held.clear();
    this.#unsaved.clear();
    this.start();
  }

  /** Take up what other tabs have stored, so that this one does not write an older text over it. */
  refresh() {
    for (const [id, draft] of this.#held) {
      const stored = storage.read(KIND + id);
      const isSame = stored ? stored.savedAt === draft.savedAt : !draft.text;
      if (!isSame && !this.#unsaved.has(id)) this.#held.delete(id);
    }
    this.show(this.draft.id);
  }
}

function load(id) {
  const draft = new Draft(storage.read(KIND + id) ?? { id });
  const { cursor = 0, caret = 0, top = 0 } = storage.read(PLACE + id) ?? {};
  draft.select(cursor);
  return Object.assign(draft, { caret, top });
}
