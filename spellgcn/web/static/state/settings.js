// The user's options and word lists. What the user has not chosen is left to the server.

import * as storage from "./storage.js";

const DEFAULTS = { switches: {}, origin: "", threshold: "", protect: [], terms: [] };

export const LISTS = ["protect", "terms"];

/** The words of a list as it is typed. A new line may hold several, between commas or tabs. A `known` one is whole. */
export function splitWords(text, known) {
  const whole = new Set(known);
  const words = text.split("\n").flatMap((line) => (whole.has(line) ? line : line.split(/[\t,，、;；]/)));
  return [...new Set(words.map((word) => word.trim()))].filter(Boolean);
}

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
    return !this.isSaved && LISTS.some((list) => this.values[list].length);
  }

  isOn(category) {
    return this.values.switches[category.name] ?? category.isOn;
  }

  /** The words of both lists that are past the server's limits. The text is checked without them. */
  unused({ limits }) {
    return LISTS.flatMap((list) => this.values[list].filter((word, index) => !fits(word, index, limits)));
  }

  /** As the server takes them. */
  options({ categories, ignored, limits }) {
    const { origin, threshold } = this.values;
    const [protect, terms] = LISTS.map((list) => this.values[list].filter((word, index) => fits(word, index, limits)));
    const select = categories.filter((category) => this.isOn(category)).map(({ name }) => name);
    return { select, ignore: ignored, origin: origin || null, threshold: threshold || null, protect, terms };
  }
}

const fits = (word, index, limits) =>
  index < limits.words && (word.length <= limits.wordLength || Array.from(word).length <= limits.wordLength);
