// The card: one finding, and all that can be done about it. It stays when there is none, so that nothing moves.

import { areAlike, fixOf, isRoutine, sentenceAround, wordOf } from "../state/findings.js";
import { say, worded } from "../state/language.js";
import { textOf } from "../state/splices.js";
import { $, button, element, enable, fill, setText } from "./dom.js";
import { changeOf, wordingOf } from "./wording.js";

const MOST_ALTERNATIVES = 3;
const LONGEST_LARGE_WORD = 4;

const percent = (confidence) => (confidence < 0.01 ? "<1%" : `${Math.round(confidence * 100)}%`);

export function cardView(workspace) {
  const clicks = {
    accept: () => workspace.accept(),
    dismiss: () => workspace.dismiss(),
    "accept-alike": () => workspace.acceptAlike(),
    previous: () => workspace.step(-1),
    next: () => workspace.step(1),
  };
  for (const [id, action] of Object.entries(clicks)) $(id).addEventListener("click", action);

  const pair = ([wording, isLong]) => element("p", { className: isLong ? "long" : "" }, ...changeOf(wording));
  const sentence = ([before, word, after]) =>
    button({ onclick: () => workspace.step(0), title: say("showInText") }, before, element("b", {}, word), after);
  function alternative([index, word, confidence]) {
    const parts = [element("kbd", {}, `${index + 1}`), element("b", {}, word), element("span", {}, confidence)];
    return button({ onclick: () => workspace.accept(index), title: say("alternative") }, ...parts);
  }

  return () => {
    const { open, current, text } = workspace.draft;
    const shown = current ? [current] : [];
    const nAlike =
      current && isRoutine(current) ? open.filter((one) => isRoutine(one) && areAlike(one, current)).length : 0;
    const isNote = current?.hasFix === false;
    setText($("card-title"), current ? say("position", open.indexOf(current) + 1, open.length) : say("nothingOpen"));
    fill(
      $("pair"),
      shown.map((one) => [wordingOf(one), wordOf(one).length > LONGEST_LARGE_WORD]),
      pair,
    );
    fill(
      $("sentence"),
      shown.map((one) => sentenceAround(text, one).toSpliced(1, 0, textOf(text, one))),
      sentence,
    );
    fill($("others"), shown.flatMap(alternativesOf), alternative);
    setText($("reason"), current ? worded(current.options[0].why) : "");
    setText($("confidence"), current ? confidenceOf(current) : "");
    setText($("readers"), current && workspace.setup.llm ? readersOf(current, workspace.setup.llm.model) : "");
    setText($("accept"), say(isNote ? "note" : "accept"));
    $("accept").title = isNote ? say("noteHint") : "";
    setText($("accept-alike"), say("acceptAlike", nAlike));
    for (const id of Object.keys(clicks)) enable($(id), id === "accept-alike" ? nAlike > 1 : current);
  };
}

function alternativesOf(finding) {
  const rows = finding.options.map((option, index) => [index, fixOf(finding, option), percent(option.confidence)]);
  return finding.hasFix ? rows.slice(1, 1 + MOST_ALTERNATIVES) : [];
}

function confidenceOf(finding) {
  const [{ confidence, reason }, suggestion] = finding.options;
  if (!finding.hasFix) return say("noFix", suggestion && fixOf(finding, suggestion));
  return reason === "rule" && confidence === 1 ? "" : say("confidence", percent(confidence));
}

function readersOf({ needsReview, readers = [] }, model) {
  return needsReview
    ? say("foundOnlyBy", model)
    : say(
        "foundBy",
        readers.map((one) => (one === "llm" ? model : "SpellGCN")),
      );
}
