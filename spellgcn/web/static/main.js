// The review page. `state/` holds the text and decisions, and each of `views/` draws one part of the page from it.

import { Workspace } from "./state/workspace.js";
import { cardView } from "./views/card.js";
import { $ } from "./views/dom.js";
import { draftsView } from "./views/drafts.js";
import { editorView } from "./views/editor.js";
import { filesView } from "./views/files.js";
import { listenToKeys } from "./views/keys.js";
import { labelsView } from "./views/labels.js";
import { listView } from "./views/list.js";
import { optionsView } from "./views/options.js";
import { listenToPointer } from "./views/pointer.js";
import { statusView } from "./views/status.js";
import { wordsView } from "./views/words.js";

// The editor is last, since it scrolls within the room that the others leave it.
const VIEWS = [labelsView, cardView, listView, optionsView, statusView, filesView, wordsView, draftsView, editorView];

const workspace = new Workspace(draw);
const views = VIEWS.map((view) => view(workspace));

function draw(hints = {}) {
  const part = document.activeElement?.closest("#card, #list");
  for (const view of views) view(hints);
  // A button that goes with its finding or decision leaves the focus in its part of the page.
  if (document.activeElement === document.body) part?.querySelector("#about, #tabs :checked").focus();
}

listenToKeys(workspace);
listenToPointer();
addEventListener("storage", () => workspace.refresh());
addEventListener("pageshow", (event) => event.persisted && workspace.refresh());
addEventListener("pagehide", () => workspace.shelf.savePlace());
addEventListener("visibilitychange", () => document.hidden && workspace.shelf.savePlace());
addEventListener("beforeunload", (event) => workspace.hasUnsaved && event.preventDefault());
$("input").disabled = false;
$("input").focus({ preventScroll: true });
draw({ reveal: "place" });
