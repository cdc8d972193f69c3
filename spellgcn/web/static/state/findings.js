// A finding covers its whole word: `length` units from `start`. Its `core`, the part that is wrong, and each option's
// `changes` count from `start`.

import { endOf } from "./splices.js";

const [BEFORE, AFTER] = [16, 20];
const SENTENCE_END = /(?<=[。！？!?])(?![。！？!?”’」』）])|[\n\u2028]/;

export const wordOf = (finding) => finding.prefix + finding.original + finding.suffix;
export const fixOf = (finding, option = finding.options[0]) => finding.prefix + option.replacement + finding.suffix;
export const placeOf = ({ start, core }) => `${start + core[0]}:${start + core[1]}`;
export const areAlike = (a, b) => wordOf(a) === wordOf(b) && fixOf(a) === fixOf(b);

/** Whether it may be accepted together with others. One that only a large model believes needs its own look. */
export const isRoutine = (finding) => finding.hasFix && !finding.needsReview;

/** How a finding or a decision is marked in the text. */
export function shapeOf(finding) {
  if (finding.verdict) return finding.verdict;
  if (finding.category === "invisible") return "invisible";
  if (!finding.hasFix) return "note";
  if (finding.category === "order") return "swap";
  if (!finding.original) return "missing";
  return finding.options[0].replacement ? "wrong" : "extra";
}

/** The parts of its sentence that stand before and after a finding, shortened to fit on the card. */
export function sentenceAround(text, finding) {
  const before = text.slice(Math.max(finding.start - 4 * BEFORE, 0), finding.start).split(SENTENCE_END);
  const after = text.slice(endOf(finding), endOf(finding) + 4 * AFTER).split(SENTENCE_END);
  const [head, tail] = [Array.from(before.at(-1).trimStart()), Array.from(after[0].trimEnd())];
  const [start, end] = [head.slice(-BEFORE).join(""), tail.slice(0, AFTER).join("")];
  // No half of an English word is left at a cut.
  return [
    head.length > BEFORE ? start.replace(/^[a-z]* ?/i, "…") : start,
    tail.length > AFTER ? end.replace(/ ?[a-z]*$/i, "…") : end,
  ];
}
