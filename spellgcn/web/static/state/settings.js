// The user's options and word lists. What the user has not chosen is left to the server.

import * as storage from "./storage.js";

const DEFAULTS = { switches: {}, origin: "", threshold: "", protect: [], terms: [] };

/** The words of a list as it is typed: on their own lines, or between commas or tabs. */
export const splitWords = (text) =>
  [...new Set(text.split(/[\n\t,，、;；]/).map((word) => word.trim()))].filter(Boolean);

export class Settings {
  isSaved = true;

  constructor() {
    this.refresh();
  }

  refresh() {
    if (this.isSaved) this.values = { ...DEFAULTS, ...storage.read("settings") };
  }

  change(values) {
    this.values = { ...this.values, ...values };
    this.isSaved = storage.write("settings", this.values);
  }

  clear() {
    [this.values, this.isSaved] = [DEFAULTS, true];
  }

  get hasUnsavedWords() {
    return !this.isSaved && this.values.protect.length + this.values.terms.length > 0;
  }

  isOn(category) {
    return this.values.switches[category.name] ?? category.isOn;
  }

  /** As the server takes them. */
  options(setup) {
    const { origin, threshold, protect, terms } = this.values;
    const select = setup.categories.filter((category) => this.isOn(category)).map(({ name }) => name);
    return { select, origin: origin || null, threshold: threshold || null, protect, terms };
  }
}
