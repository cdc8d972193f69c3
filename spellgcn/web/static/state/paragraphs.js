// Paragraphs that are cut and pasted. One that leaves the text takes its decisions along, and brings them back.

import { endOf } from "./splices.js";

const MOST_KEPT = 500;

/** The lines of `text` that hold something, as marks, when it stands at `start`. */
function linesOf(text, start = 0) {
  const found = Array.from(text.matchAll(/\S(?:[^\n]*\S)?/g));
  return found.map(({ 0: line, index }) => ({ line, start: start + index, length: line.length }));
}

export const paragraphsOf = (text) => linesOf(text).map(({ line }) => line);

/** `adrift`, and each line that a splice of `text` removes, with its decisions counted from its own start. */
export function setAdrift(adrift, text, decisions, [start, end]) {
  const removed = decisions.filter((one) => start <= one.start && endOf(one) <= end);
  const lines = linesOf(text.slice(start, end), start).map((line) => {
    const own = removed.filter((one) => line.start <= one.start && endOf(one) <= endOf(line));
    return { line: line.line, decisions: own.map((one) => ({ ...one, start: one.start - line.start })) };
  });
  return lines.length ? [...adrift.slice(-MOST_KEPT), ...lines] : adrift;
}

/**
 * What a paste brings: the `decisions` that come back, the lines that are `fresh`, and those still `adrift`.
 * A paste that is mostly new `isNew`, and brings none back, though a line of it may be like an old one.
 */
export function recall(adrift, [start, , pasted]) {
  const [lines, waiting] = [linesOf(pasted, start), new Map(adrift.map(({ line }) => [line, []]))];
  for (const one of adrift) waiting.get(one.line).push(one);
  const size = (some) => some.reduce((sum, { length }) => sum + length, 0);
  const isNew = 2 * size(lines.filter(({ line }) => waiting.has(line))) <= size(lines);
  const [back, fresh, decisions] = [new Set(), [], []];
  for (const { line, start } of lines.toReversed()) {
    const found = !isNew && waiting.get(line)?.pop();
    if (!found) fresh.push(line);
    else decisions.push(...found.decisions.map((one) => ({ ...one, start: start + one.start })));
    back.add(found);
  }
  return { decisions: decisions, fresh: fresh.reverse(), adrift: adrift.filter((one) => !back.has(one)), isNew };
}
