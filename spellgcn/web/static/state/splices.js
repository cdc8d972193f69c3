// Changes of a text. A splice is [start, end, text] in UTF-16 units. A list of them is in order and has no overlaps.

const growth = ([start, end, text]) => text.length - (end - start);
const isSecondHalf = (text, at) => /[\udc00-\udfff]/.test(text[at] ?? "");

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
export function difference(old, text, caret) {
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

/** Move `marks`, which each have a `start` and a `length`, with the text. Those whose own text changes are lost. */
export function follow(marks, splices) {
  const [kept, lost] = [[], []];
  for (const mark of marks) {
    let [shift, isTouched] = [0, false];
    for (const splice of splices) {
      if (splice[1] <= mark.start) shift += growth(splice);
      else {
        isTouched = splice[0] < mark.start + mark.length;
        break;
      }
    }
    if (isTouched) lost.push(mark);
    else kept.push(shift ? { ...mark, start: mark.start + shift } : mark);
  }
  return { kept, lost };
}

/** Add `splices` to the places where a text differs from its file: `start` to `end` now stands for `from` to `to`. */
export function track(changes, splices) {
  const lag = (change) => (change ? change.to - change.end : 0);
  for (const splice of splices.toReversed()) {
    const before = changes.filter((change) => change.end < splice[0]);
    const after = changes.filter((change) => change.start > splice[1]);
    const met = changes.slice(before.length, changes.length - after.length);
    const start = Math.min(splice[0], met[0]?.start ?? Infinity);
    const end = Math.max(splice[1], met.at(-1)?.end ?? 0);
    const [from, to, by] = [start + lag(before.at(-1)), end + lag(met.at(-1) ?? before.at(-1)), growth(splice)];
    const moved = after.map((change) => ({ ...change, start: change.start + by, end: change.end + by }));
    changes = [...before, { start, end: end + by, from, to }, ...moved];
  }
  return changes;
}
