// The review page. `state/` holds the text and decisions, and each of `views/` draws one part of the page from it.

import { Workspace } from "./state/workspace.js";
import { cardView } from "./views/card.js";
import { $ } from "./views/dom.js";
import { draftsView } from "./views/drafts.js";
import { editorView } from "./views/editor.js";
import { filesView } from "./views/files.js";
import { listenToKeys } from "./views/keys.js";
import { switchLanguage, translate } from "./views/language.js";
import { listView } from "./views/list.js";
import { statusView } from "./views/status.js";
import { wordsView } from "./views/words.js";

const workspace = new Workspace(draw);
// The editor is last, since it scrolls within the room that the others leave it.
const views = [cardView, listView, statusView, filesView, wordsView, draftsView, editorView].map((view) =>
  view(workspace),
);

function draw(hints = {}) {
  for (const view of views) view(hints);
}

listenToKeys(workspace);
$("language").addEventListener("click", () => {
  switchLanguage();
  draw();
});
addEventListener("storage", () => workspace.refresh());
addEventListener("pageshow", (event) => event.persisted && workspace.refresh());
addEventListener("beforeunload", (event) => workspace.hasUnsaved && event.preventDefault());
translate();
draw();
$("input").disabled = false;
$("input").focus({ preventScroll: true });
