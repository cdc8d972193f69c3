// The text box. It is the browser's own, so typing, selecting and input methods are too.

import { endOf } from "../state/findings.js";
import { difference } from "../state/splices.js";
import { $ } from "./dom.js";
import { drawUnderlines, revealPosition } from "./underlines.js";

/** Input that joins the same kind before it in one step of undo. */
const RUNS = new Set(["insertText", "deleteContentBackward", "deleteContentForward"]);
const HISTORY = { historyUndo: "undo", historyRedo: "redo" };

export function editorView(workspace) {
  const box = $("input");
  let isComposing = false;

  // Undo from a menu or a gesture. A browser's own history knows nothing of accepted or dismissed findings.
  box.addEventListener("beforeinput", (event) => {
    if (!HISTORY[event.inputType] || isComposing) return;
    event.preventDefault();
    workspace.travel(HISTORY[event.inputType]);
  });
  box.addEventListener("input", ({ inputType, isComposing: isPending }) => {
    const kind = isPending ? "composition" : RUNS.has(inputType) && inputType;
    workspace.type(box.value, box.selectionEnd, kind);
    if (box.scrollTop || inputType === "insertFromPaste") revealPosition(box.selectionEnd);
    box.scrollTop = 0;
  });
  box.addEventListener("compositionstart", () => {
    isComposing = true;
    workspace.draft.pause();
  });
  box.addEventListener("compositionend", () => {
    workspace.type(box.value, box.selectionEnd, "composition"); // Firefox sends the last input event after this one.
    isComposing = false;
    workspace.endComposition();
  });
  for (const type of ["click", "keyup"]) {
    box.addEventListener(type, (event) => {
      if (isComposing || (type === "keyup" && !/^(Arrow|Home|End|Page)/.test(event.key))) return;
      const [at, { open }] = [box.selectionStart, workspace.draft];
      const near = open.filter((finding) => finding.start <= at && at <= endOf(finding));
      if (near.length) workspace.select(near.at(-1), box.selectionEnd === at && "finding");
    });
  }

  return ({ reveal }) => {
    const { draft } = workspace;
    if (box.value !== draft.text) {
      isComposing = false;
      box.setRangeText(...replacement(box.value, draft.text));
      box.setSelectionRange(draft.caret, draft.caret);
    }
    box.readOnly = draft.file?.savedAs === null;
    $("example").hidden = Boolean(draft.text || draft.file);
    drawUnderlines(workspace);
    if (reveal === "caret") revealPosition(draft.caret);
    else if (reveal && draft.current) revealPosition(draft.current.start);
  };
}

function replacement(old, text) {
  const [start, end, inserted] = difference(old, text, text.length);
  return [inserted, start, end];
}
