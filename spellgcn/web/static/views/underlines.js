// The underlines are drawn on an invisible copy of the text, which lies under the text box and wraps as it does.

import { fixOf, shapeOf, wordOf } from "../state/findings.js";
import { say } from "../state/language.js";
import { byStart, endOf } from "../state/splices.js";
import { $, element, fill } from "./dom.js";

/** By the nodes that underline them. */
const findings = new WeakMap();

export function drawUnderlines({ draft }) {
  const mirror = $("underlines");
  const hadFocus = mirror.contains(document.activeElement);
  const { open, current } = draft;
  const drawn = [];
  fill(mirror, linesOf(draft.text, withDecisions(open, draft.decided), drawn), buildLine);
  let focusable = null;
  mirror.querySelectorAll("mark").forEach((node, index) => {
    findings.set(node, drawn[index]);
    const isCurrent = drawn[index] === current;
    if (isCurrent) focusable ??= node;
    if (isCurrent !== node.hasAttribute("aria-current")) node.ariaCurrent = isCurrent ? "true" : null;
    if (node === focusable) node.tabIndex = 0;
    else if (node.tabIndex === 0) node.tabIndex = -1;
  });
  // The focus never falls back to the text box, where the next key that was meant as a decision would be typed.
  if (hadFocus) (focusable ?? mirror).focus({ preventScroll: true });
}

export const focusUnderline = () => $("underlines").querySelector("[tabindex='0']")?.focus({ preventScroll: true });

export function findingAtPoint(x, y) {
  const node = document.elementsFromPoint(x, y).find((one) => one.matches("mark[role]"));
  return node && findings.get(node);
}

/** In order. A decision gives way to a finding that overlaps it. */
function withDecisions(open, decisions) {
  const marks = [...open, ...decisions].sort(byStart);
  const isClear = (index) => (index ? endOf(marks[index - 1]) : 0) <= (marks[index]?.start ?? Infinity);
  return marks.filter((mark, index) => !mark.verdict || (isClear(index) && isClear(index + 1)));
}

/** Each line's text and its parts of `marks`. `drawn` gains the mark of each part. */
function linesOf(text, marks, drawn) {
  let [first, start] = [0, 0];
  return text.split("\n").map((line) => {
    const [parts, end] = [[], start + line.length];
    while (first < marks.length && endOf(marks[first]) <= start) first++;
    for (let index = first, done = start; index < marks.length && marks[index].start < end; index++) {
      const mark = marks[index];
      const [from, to] = mark.core.map((offset) => mark.start + offset);
      const middle = Math.min(from + turnOf(mark), to);
      const cuts = [mark.start, from, middle, to, endOf(mark)].map(
        (at) => Math.min(Math.max(at, done), end, endOf(mark)) - start,
      );
      const label = mark.verdict ? null : [wordOf(mark), fixOf(mark)];
      parts.push({ cuts, shape: shapeOf(mark), label, hasCore: from <= end && to >= start });
      drawn.push(mark);
      done = start + cuts[4];
    }
    start = end + 1;
    return [line, parts];
  });
}

/** Where the two parts of a swap meet. Other cores have one part. */
function turnOf(mark) {
  if (shapeOf(mark) !== "swap") return Infinity;
  const turn = (mark.original + mark.original).indexOf(mark.options[0].replacement, 1);
  return turn > 0 ? turn : mark.original.length >> 1;
}

function buildLine([text, parts]) {
  const plain = (start, end) => start < end && element("span", { ariaHidden: "true" }, text.slice(start, end));
  let done = 0;
  const children = parts.flatMap(({ cuts: [start, from, middle, to, end], shape, label, hasCore }) => {
    const core = hasCore && element("span", { className: "core" }, text.slice(from, middle));
    const second = middle < to && element("span", { className: "second" }, text.slice(middle, to));
    const role = label ? { role: "button", ariaLabel: say("suggestion", ...label) } : { ariaHidden: "true" };
    const inside = [text.slice(start, from), core, second, text.slice(to, end)];
    const before = plain(done, start);
    done = end;
    return [before, element("mark", { className: shape, ...role }, ...inside)];
  });
  return element("div", {}, ...children, plain(done, text.length), !text && element("br"));
}
