// What earlier releases stored, brought up to date. `UPGRADES[n]` takes a record of version n to the next.

import { joint, reversal } from "./decisions.js";
import { paragraphsOf } from "./paragraphs.js";
import { applySplices, byStart, overlapping, shifted, spanOf, textOf } from "./splices.js";
import { stretchAt } from "./structure.js";

export const UPGRADES = { 1: (name, record) => (name.startsWith("draft.") ? draftFromVersion1(record) : record) };

/** Version 1 kept with each accepted word the splices that undo it, and let such words overlap. */
function draftFromVersion1({ decisions: old, adrift: contexts, changes, ...draft }) {
  const { text } = draft;
  const accepted = overlapping(old.filter((one) => one.undo?.length)).map((group) => {
    const span = spanOf(group);
    const undo = group.flatMap((one) => shifted(one.undo, one.start - span.start));
    undo.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const words = { was: applySplices(textOf(text, span), undo), now: textOf(text, span) };
    return group.length > 1 ? joint(group, { start: span.start, ...words }) : { ...group[0], ...words };
  });
  const remarks = old
    .filter((one) => !one.undo?.length)
    .map((one) => ({ ...one, verdict: one.undo ? "noted" : "dismissed", was: textOf(text, one) }));
  const adrift = [];
  for (const context of contexts) {
    const [line, start] = [context.before + context.word + context.after, placeInVersion1(text, context)];
    if (start < 0) adrift.push({ line, decisions: [dismissalOf(context.word, context.before.length)] });
    else remarks.push(dismissalOf(context.word, start));
  }
  const decisions = [...accepted, ...remarks.map((one) => ({ ...one, now: one.was }))].sort(byStart);
  const pasted = draft.file ? [] : paragraphsOf(applySplices(text, reversal(decisions)));
  const edited = changes.map(({ start }) => stretchAt(text, draft.fixed, start));
  return { ...draft, decisions, adrift, pasted, edited };
}

/** It knew a dismissed word that had been moved by four characters on either side, or by what there was on both. */
function placeInVersion1(text, { before, word, after }) {
  const sides = [[before, after], before.length === 4 && [before, ""], after.length === 4 && ["", after]];
  for (const [head, tail] of sides.filter(Boolean)) {
    const at = text.indexOf(head + word + tail);
    if (at >= 0) return at + head.length;
  }
  return -1;
}

function dismissalOf(word, start) {
  const finding = { start, length: word.length, core: [0, word.length], prefix: "", original: word, suffix: "" };
  return { ...finding, options: [{ replacement: word }], verdict: "dismissed", was: word, now: word };
}
