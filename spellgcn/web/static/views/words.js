// The dialog of word lists, and the card's buttons that add to them.

import { wordOf } from "../state/findings.js";
import { say } from "../state/language.js";
import { LISTS, splitWords } from "../state/settings.js";
import { endOf } from "../state/splices.js";
import { importWords, wordsFile } from "../state/transfers.js";
import { $, download, onFile, setText } from "./dom.js";

const ADDERS = { protect: "always-right", terms: "add-term" };
const LONGEST_SELECTED_WORD = 30;

export function wordsView(workspace) {
  const typed = (list) => splitWords($(list).value, workspace.settings.values[list]);
  $("words").addEventListener("click", () => {
    $("words-dialog").showModal();
    workspace.tell(null);
  });
  for (const list of LISTS) {
    const file = $(`${list}-file`);
    const save = async () => download(await wordsFile(workspace.settings.values[list], list));
    $(list).addEventListener("input", () => workspace.changeSettings({ [list]: typed(list) }));
    $(`${list}-import`).addEventListener("click", () => file.click());
    onFile(file, (chosen) => workspace.attempt(() => importWords(workspace, list, chosen)));
    $(`${list}-export`).addEventListener("click", () => workspace.attempt(save));
    $(ADDERS[list]).addEventListener("click", () => addWord(workspace, list));
  }
  $("word-form").addEventListener("submit", () => {
    const word = $("word").value.trim();
    if (word) workspace.addWord($("word-form").dataset.list, word);
  });

  return () => {
    for (const list of $("words-dialog").open ? LISTS : []) {
      const words = workspace.settings.values[list];
      if (typed(list).join("\n") !== words.join("\n")) $(list).value = words.join("\n");
      setText($(`${list}-count`), say("words", words.length));
    }
  };
}

/** The word is what is selected, or else the card's. One character alone would be spared everywhere, so it is asked. */
function addWord(workspace, list) {
  const [{ current, text }, { selectionStart, selectionEnd }] = [workspace.draft, $("input")];
  const selected = text.slice(selectionStart, selectionEnd).trim();
  const word = selected || (current ? wordOf(current) : "");
  const { length } = Array.from(word);
  const isWord = length > 1 && length <= LONGEST_SELECTED_WORD && !word.includes("\n");
  $("input").selectionStart = selectionEnd;
  if (list === "protect" && isWord) return workspace.addWord(list, word);
  const [start, end] = selected || !current ? [selectionStart, selectionEnd] : [current.start, endOf(current)];
  const before = text.slice(Math.max(start - 2, 0), start).match(/\p{Script=Han}?$/u)[0];
  const after = text.slice(end, end + 2).match(/^\p{Script=Han}?/u)[0];
  $("word").value = length === 1 ? before + word + after : word.split("\n")[0];
  $("word-form").dataset.list = list;
  setText($("word-title"), say(list));
  setText($("word-hint"), say(`hint.word.${list}`));
  $("word-dialog").showModal();
}
