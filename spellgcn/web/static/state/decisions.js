// The user's decisions. Each is a finding with one option left, and with these as well:
//
//   verdict   "accepted", "dismissed", or "noted" for the errata table
//   was       the word before any decision, which is how the original has it
//   now       the word as the decision left it
//
// No edit ends a decision but the removal of its whole word: typing inside it only stretches it. Accepted decisions
// never overlap, so writing each one's `was` in its place gives the text as it would be with none.

import { placeOf } from "./findings.js";
import {
  applySplices,
  byStart,
  difference,
  endOf,
  follow,
  overlapping,
  shifted,
  spanOf,
  textOf,
  totalGrowth,
} from "./splices.js";

const WORDS = new Intl.Segmenter("zh", { granularity: "word" });
const LONGEST_WORD = 8;

export const isAccepted = (decision) => decision.verdict === "accepted";
export const isIntact = (text, decision) => textOf(text, decision) === decision.now;

/** A dismissal or a note is about one spelling. It rests while the word is spelt another way. */
export const isInForce = (text, decision) =>
  isAccepted(decision) ? textOf(text, decision) !== decision.was : isIntact(text, decision);

/** The splices that take back the accepted ones of `decisions`. */
export const reversal = (decisions) => decisions.filter(isAccepted).map((one) => [one.start, endOf(one), one.was]);

/** A decision that changes no text. One on a finding with no fix keeps the `suggestion` for mending it by hand. */
export function remark(text, finding, verdict) {
  const word = textOf(text, finding);
  const suggestion = finding.hasFix ? undefined : finding.options[1]?.replacement;
  return { ...finding, options: [finding.options[0]], suggestion, verdict, was: word, now: word };
}

export function undecided(text, findings, decisions) {
  const places = new Set(decisions.filter((one) => isIntact(text, one)).map(placeOf));
  return findings.filter((one) => !places.has(placeOf(one)) && !places.has(`${one.start}:${endOf(one)}`));
}

/** The splices that make `choices`, which are findings with one option each, and all the decisions after them. */
export function accepting(text, decisions, choices) {
  const [accepted, splices] = [[], []];
  let shift = 0;
  for (const group of overlapping([...decisions.filter(isAccepted), ...choices])) {
    const [span, chosen] = [spanOf(group), group.filter((one) => !one.verdict)];
    const changes = chosen.flatMap((one) => shifted(one.options[0].changes, one.start));
    const [was, now] = [reversal(group), changes].map((made) => rewritten(text, span, made));
    const start = span.start + shift;
    if (!chosen.length) accepted.push({ ...group[0], start });
    else if (group.length > 1) accepted.push(joint(group, { start, was, now }));
    else {
      const core = [chosen[0].core[0], chosen[0].core[1] + totalGrowth(changes)];
      accepted.push({ ...chosen[0], start, length: now.length, core, verdict: "accepted", was, now });
    }
    splices.push(...changes);
    shift += totalGrowth(changes);
  }
  const remarks = stretched(
    text,
    decisions.filter((one) => !isAccepted(one)),
    splices,
  );
  return { splices, decisions: [...byWord(applySplices(text, splices), accepted), ...remarks].sort(byStart) };
}

/** The splices that take back one of `decisions`, and the others after them. */
export function reopening(text, decisions, taken) {
  const [splices, index] = [reversal([taken]), decisions.indexOf(taken)];
  const [before, after] = [decisions.slice(0, index), decisions.slice(index + 1)].map((some) =>
    some.filter(isAccepted),
  );
  const remarks = decisions.filter((one) => one !== taken && !isAccepted(one));
  const later = after.map((one) => ({ ...one, start: one.start + totalGrowth(splices) }));
  return { splices, decisions: [...before, ...later, ...stretched(text, remarks, splices)].sort(byStart) };
}

/** One decision in the place of several that mend the same word, such as 按步 and then 按部就斑. */
export function joint(group, { start, was, now }) {
  const [head, tail, replacement] = difference(was, now);
  const confidence = Math.min(...group.map((one) => one.options[0].confidence));
  const { category, rule, options } = group.reduce((widest, one) => (one.length > widest.length ? one : widest));
  return {
    ...{ start, length: now.length, core: [head, head + replacement.length], category, rule, hasFix: true },
    ...{ prefix: was.slice(0, head), original: was.slice(head, tail), suffix: was.slice(tail) },
    ...{ options: [{ replacement, confidence, reason: "context", why: options[0].why }] },
    ...{ verdict: "accepted", was, now },
  };
}

/** `decisions` after `splices` of `text`, less those whose word is removed with more around it. */
export function stretched(text, decisions, splices) {
  const { kept } = follow(
    decisions.filter((one) => !splices.some((splice) => meets(one, splice))),
    splices,
  );
  let met = decisions.filter((one) => splices.some((splice) => meets(one, splice)));
  for (const splice of met.length ? splices.toReversed() : []) {
    met = afterSplice(text, met, splice);
    text = applySplices(text, [splice]);
  }
  return [...kept, ...met].sort(byStart);
}

const meets = (mark, [start, end]) => start <= endOf(mark) && mark.start <= end;
const rewritten = (text, span, splices) => applySplices(textOf(text, span), shifted(splices, -span.start));

/** What is typed at a word's edge belongs to it only while the word is unfinished, and to no two accepted words. */
function afterSplice(text, decisions, [start, end, typed]) {
  let isTaken = false;
  return decisions.flatMap((decision) => {
    const [first, last, growth] = [decision.start, endOf(decision), typed.length - (end - start)];
    const isInside = first <= start && end <= last;
    if (start <= first && last <= end && !isInside && (first < last || (start < first && last < end))) return [];
    const isAtEdge = start === end && (start === first || start === last);
    const takes = isAtEdge
      ? !isIntact(text, decision) && !typed.includes("\n") && !(isTaken && isAccepted(decision))
      : first <= start && start < last;
    isTaken ||= takes && isAccepted(decision);
    if (takes) return { ...decision, length: Math.max(last, end) + growth - first };
    if (last <= start && !(isAtEdge && isTaken && first === start)) return decision;
    const from = Math.max(first, end) + growth;
    return { ...decision, start: from, length: last + growth - from };
  });
}

/** Join the accepted fixes that turn out to be parts of one word. */
function byWord(text, accepted) {
  const joined = [];
  for (const decision of accepted) {
    const pair = [joined.at(-1), decision];
    if (pair[0] && pair.every((one) => isIntact(text, one)) && isOneWord(text, endOf(pair[0]) - 1, decision.start)) {
      const span = spanOf(pair);
      const [was, now] = [rewritten(text, span, reversal(pair)), textOf(text, span)];
      joined[joined.length - 1] = joint(pair, { start: span.start, was, now });
    } else joined.push(decision);
  }
  return joined;
}

function isOneWord(text, first, last) {
  if (last - first >= LONGEST_WORD) return false;
  const start = Math.max(first - LONGEST_WORD, 0);
  const word = WORDS.segment(text.slice(start, last + LONGEST_WORD)).containing(first - start);
  return Boolean(word) && start + word.index + word.segment.length > last;
}
