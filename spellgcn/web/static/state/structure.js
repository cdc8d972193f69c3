// What may be typed in a file that is not text. Its line ends and fixed parts cut it into stretches of prose.

import { endOf, follow } from "./splices.js";

const lineAt = (text, position) => text.slice(0, position).split("\n").length - 1;

export const stretchAt = (text, fixed, position) =>
  lineAt(text, position) + fixed.filter((part) => endOf(part) <= position).length;

/** A change must lie within one stretch. It takes the formatting of the prose there, so there must have been some. */
export function fitsFile({ text, file, marks: { fixed, edited } }, splice) {
  const [start, end, typed] = splice;
  if (file.locked?.includes(lineAt(text, start))) return false;
  if (/[\n\t]/.test(text.slice(start, end) + typed) || follow(fixed, [splice]).lost.length) return false;
  const isProse = (at) => (text[at] ?? "\n") !== "\n" && !follow(fixed, [[at, at + 1, ""]]).lost.length;
  return isProse(start - 1) || isProse(start) || edited.includes(stretchAt(text, fixed, start));
}
