// A change as the word and its fix, with what differs stressed.

import { isAccepted, isIntact } from "../state/decisions.js";
import { shapeOf } from "../state/findings.js";
import { difference, textOf } from "../state/splices.js";
import { element } from "./dom.js";

const INVISIBLE = /[\p{Cf}\p{Cc}]/gu;

const named = (char) => `[U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}]`;

export function wordingOf(finding) {
  const { prefix, original, suffix, options } = finding;
  return { prefix, original, suffix, replacement: options[0].replacement, shape: shapeOf(finding) };
}

/** An accepted word that was typed in since is shown as it stands now. */
export function wordingOfDecision(text, decision) {
  if (!isAccepted(decision) || isIntact(text, decision)) return wordingOf(decision);
  const [{ was }, [start, end, replacement]] = [decision, difference(decision.was, textOf(text, decision))];
  return {
    prefix: was.slice(0, start),
    original: was.slice(start, end),
    suffix: was.slice(end),
    replacement,
    shape: "retyped",
  };
}

export function changeOf({ prefix, original, suffix, replacement, shape }) {
  const word = (tag, core) =>
    element("span", {}, prefix, element(tag, { className: shape }, core.replace(INVISIBLE, named)), suffix);
  const arrow = element("span", { className: "arrow" }, "→");
  return original === replacement ? [word("del", original)] : [word("del", original), arrow, word("ins", replacement)];
}
