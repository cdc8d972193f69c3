// The card: one finding, and all that can be done about it.

import { areAlike, endOf, fixOf, shapeOf, wordOf } from "../state/findings.js";
import { $, button, element, fill, setText } from "./dom.js";
import { capitalised, say, shortLanguage } from "./language.js";

const LONGEST_SELECTED_WORD = 30;

const percent = (confidence) => (confidence < 0.01 ? "<1%" : `${Math.round(confidence * 100)}%`);

/** A finding as the word and its fix, with what changes stressed. */
export function changeOf({ prefix, original, suffix, replacement, shape }) {
  const word = (tag, core) => element("span", {}, prefix, element(tag, { className: shape }, core), suffix);
  const arrow = element("span", { className: "arrow" }, "→");
  return original === replacement ? [word("del", original)] : [word("del", original), arrow, word("ins", replacement)];
}

export function wordingOf(finding) {
  const { prefix, original, suffix, options } = finding;
  return { prefix, original, suffix, replacement: options[0].replacement, shape: shapeOf(finding) };
}

export function cardView(workspace) {
  const clicks = {
    accept: () => workspace.accept(),
    dismiss: () => workspace.dismiss(),
    "accept-alike": () => workspace.acceptAlike(),
    previous: () => workspace.step(-1),
    next: () => workspace.step(1),
    "always-right": () => addWord(workspace, "protect"),
    "add-term": () => addWord(workspace, "terms"),
  };
  for (const [id, action] of Object.entries(clicks)) $(id).addEventListener("click", action);
  $("word-form").addEventListener("submit", () => {
    const word = $("word").value.trim();
    if (word) workspace.addWord($("word-form").dataset.list, word);
  });

  return () => {
    const { open, current } = workspace.draft;
    if (!current && $("card").contains(document.activeElement)) $("underlines").focus({ preventScroll: true });
    $("card").hidden = !current;
    if (!current) return;
    const [best, ...others] = current.options;
    const nAlike = current.hasFix ? open.filter((finding) => areAlike(finding, current)).length : 0;
    setText($("card-title"), say("position", open.indexOf(current) + 1, open.length));
    fill($("pair"), [wordingOf(current)], (wording) => element("p", {}, ...changeOf(wording)));
    setText($("reason"), capitalised(best.why[shortLanguage()]));
    setText($("confidence"), current.hasFix ? say("confidence", percent(best.confidence)) : say("noFix"));
    setText($("accept"), say(current.hasFix ? "accept" : "note"));
    setText($("accept-alike"), say("acceptAlike", nAlike));
    $("accept-alike").hidden = nAlike < 2;
    const rows = others.map((option, index) => [index + 1, fixOf(current, option), percent(option.confidence)]);
    fill($("others"), rows, ([index, word, confidence]) => {
      const parts = [element("kbd", {}, `${index + 1}`), element("b", {}, word), element("span", {}, confidence)];
      return button({ onclick: () => workspace.accept(index), title: say("alternative") }, ...parts);
    });
  };
}

/** A name is often longer than the word that was found, and one character alone would be spared everywhere. */
function addWord(workspace, list) {
  const [{ current, text }, { selectionStart: start, selectionEnd: end }] = [workspace.draft, $("input")];
  const isSelected = start < end && start < endOf(current) && current.start < end;
  const word = isSelected && end - start <= LONGEST_SELECTED_WORD ? text.slice(start, end).trim() : wordOf(current);
  const isLone = Array.from(word).length < 2;
  if (list === "protect" && !isLone) return workspace.addWord(list, word);
  const before = text
    .slice(0, current.start)
    .slice(-2)
    .match(/\p{Script=Han}?$/u)[0];
  const after = text.slice(endOf(current), endOf(current) + 2).match(/^\p{Script=Han}?/u)[0];
  $("word").value = isLone ? before + word + after : word;
  $("word-form").dataset.list = list;
  setText($("word-title"), say(list));
  setText($("word-hint"), say(`hint.${list}`));
  $("word-dialog").showModal();
}
