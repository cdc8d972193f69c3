// Findings, and the user's decisions on them.
//
// A finding covers its whole word: `length` units from `start`. Its `core`, the part that is wrong, and each option's
// `changes` count from `start`. A decision is a finding with one option left and a `verdict`.

import { invert, totalGrowth } from "./splices.js";

const CONTEXT = 4;

export const byStart = (a, b) => a.start - b.start;
export const endOf = (mark) => mark.start + mark.length;
export const wordOf = (finding) => finding.prefix + finding.original + finding.suffix;
export const fixOf = (finding, option = finding.options[0]) => finding.prefix + option.replacement + finding.suffix;
export const placeOf = ({ start, core }) => `${start + core[0]}:${start + core[1]}`;
export const areAlike = (a, b) => wordOf(a) === wordOf(b) && fixOf(a) === fixOf(b);

/** How a finding is marked in the text. */
export function shapeOf(finding) {
  if (finding.verdict) return finding.verdict;
  if (!finding.hasFix) return "note";
  if (finding.category === "order") return "swap";
  if (!finding.original) return "missing";
  return finding.options[0].replacement ? "wrong" : "extra";
}

export const dismissal = (finding) => ({ ...finding, options: [finding.options[0]], verdict: "dismissed" });

/** It covers the mended word, and its `undo` holds the splices that bring the old one back. */
export function acceptance(text, finding, option) {
  const [by, core] = [totalGrowth(option.changes), finding.core];
  const undo = invert(text.slice(finding.start, endOf(finding)), option.changes);
  const span = { length: finding.length + by, core: [core[0], core[1] + by] };
  return { ...finding, ...span, options: [option], undo, verdict: "accepted" };
}

/** What a dismissed finding is known by once its place is gone, as when its paragraph is cut and pasted elsewhere. */
export function contextOf(text, mark) {
  const before = text
    .slice(Math.max(mark.start - CONTEXT, 0), mark.start)
    .split("\n")
    .at(-1);
  return { word: wordOf(mark), before, after: text.slice(endOf(mark), endOf(mark) + CONTEXT).split("\n")[0] };
}

export function isSameContext(a, b) {
  const same = ["before", "after"].filter((side) => a[side] === b[side]);
  return a.word === b.word && (same.length === 2 || same.some((side) => a[side].length === CONTEXT));
}
