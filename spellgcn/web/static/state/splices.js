// Changes of a text. A splice is [start, end, text] in UTF-16 units. A list of them is in order and has no overlaps.
// A mark is anything with a `start` and a `length`.

const growth = ([start, end, text]) => text.length - (end - start);
const isSecondHalf = (text, at) => /[\udc00-\udfff]/.test(text[at] ?? "");

export const byStart = (a, b) => a.start - b.start || a.length - b.length;
export const endOf = (mark) => mark.start + mark.length;
export const textOf = (text, mark) => text.slice(mark.start, endOf(mark));
export const totalGrowth = (splices) => splices.reduce((sum, splice) => sum + growth(splice), 0);
export const shifted = (splices, by) => splices.map(([start, end, text]) => [start + by, end + by, text]);

export function applySplices(text, splices) {
  let [result, done] = ["", 0];
  for (const [start, end, inserted] of splices) [result, done] = [result + text.slice(done, start) + inserted, end];
  return result + text.slice(done);
}

/** The splices that take back `splices` of `text`. */
export function invert(text, splices) {
  let shift = 0;
  return splices.map((splice) => {
    const start = splice[0] + shift;
    shift += growth(splice);
    return [start, start + splice[2].length, text.slice(splice[0], splice[1])];
  });
}

/** The one splice from `old` to `text`. The caret tells which of two equal neighbours was typed or deleted. */
export function difference(old, text, caret = text.length) {
  const shortest = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  const sharesTail = () => head + tail < shortest && old[old.length - tail - 1] === text[text.length - tail - 1];
  while (tail < text.length - caret && sharesTail()) tail++;
  while (head + tail < shortest && old[head] === text[head]) head++;
  while (sharesTail()) tail++;
  if (head && isSecondHalf(old, head)) head--;
  if (isSecondHalf(old, old.length - tail)) tail--;
  return [head, old.length - tail, text.slice(head, text.length - tail)];
}

/** The splice from `old` to `text` that replaces just the selection, or null if something else has changed. */
export function overSelection(old, text, [start, end]) {
  const splice = [start, end, text.slice(start, text.length - (old.length - end))];
  return start < end && applySplices(old, [splice]) === text ? splice : null;
}

/** Where a position is after `splices`. One inside a splice goes to its end. */
export function moved(position, splices) {
  const before = splices.filter(([start]) => start < position);
  return Math.max(position, before.at(-1)?.[1] ?? 0) + totalGrowth(before);
}

/** Move `marks` with the text. Those whose own text changes are lost. */
export function follow(marks, splices) {
  const [kept, lost] = [[], []];
  for (const mark of marks) {
    let [shift, isTouched] = [0, false];
    for (const splice of splices) {
      if (splice[1] <= mark.start) shift += growth(splice);
      else {
        isTouched = splice[0] < endOf(mark);
        break;
      }
    }
    if (isTouched) lost.push(mark);
    else kept.push(shift ? { ...mark, start: mark.start + shift } : mark);
  }
  return { kept, lost };
}

/** `marks` in order, with those that overlap in one group. */
export function overlapping(marks) {
  const groups = [];
  let end = 0;
  for (const mark of marks.toSorted(byStart)) {
    if (mark.start < end) groups.at(-1).push(mark);
    else groups.push([mark]);
    end = Math.max(end, endOf(mark));
  }
  return groups;
}

/** The least mark that covers `marks`, which are in order. */
export const spanOf = (marks) => ({ start: marks[0].start, length: Math.max(...marks.map(endOf)) - marks[0].start });
