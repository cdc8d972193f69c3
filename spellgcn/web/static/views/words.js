// The dialog of word lists.

import { splitWords } from "../state/settings.js";
import { importWords, wordsFile } from "../state/transfers.js";
import { $, download, onFile, setText } from "./dom.js";
import { say } from "./language.js";

const LISTS = ["protect", "terms"];

export function wordsView(workspace) {
  $("words").addEventListener("click", () => {
    $("words-dialog").showModal();
    workspace.tell(null);
  });
  for (const list of LISTS) {
    const [box, file] = [$(list), $(`${list}-file`)];
    box.addEventListener("input", () => workspace.changeSettings({ [list]: splitWords(box.value) }));
    $(`${list}-import`).addEventListener("click", () => file.click());
    onFile(file, (chosen) => workspace.attempt(() => importWords(workspace, list, chosen)));
    $(`${list}-export`).addEventListener("click", () => download(wordsFile(workspace.settings.values[list], list)));
  }

  return () => {
    for (const list of $("words-dialog").open ? LISTS : []) {
      const words = workspace.settings.values[list];
      const text = words.join("\n");
      if (splitWords($(list).value).join("\n") !== text) $(list).value = text;
      setText($(`${list}-count`), say("words", words.length));
    }
  };
}
