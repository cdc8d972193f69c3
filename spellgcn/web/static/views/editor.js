// The text box. It is the browser's own, so typing, selecting and input methods are too.

import { difference, endOf } from "../state/splices.js";
import { $ } from "./dom.js";
import { firstInView, revealPosition, scrollToTop } from "./scrolling.js";
import { drawUnderlines, findingAtPoint } from "./underlines.js";

/** Input that joins the same kind before it in one step of undo. */
const RUNS = new Set(["insertText", "deleteContentBackward", "deleteContentForward"]);
/** A phone's keyboard pastes from its own clipboard as if it typed. */
const LONGEST_TYPED = 8;
const HISTORY = { historyUndo: "undo", historyRedo: "redo" };

export function editorView(workspace) {
  const box = $("input");
  let [isComposing, selection] = [false, undefined];
  const take = (kind) => workspace.type(box.value, { caret: box.selectionEnd, selection, kind });

  box.addEventListener("beforeinput", (event) => {
    selection = isComposing ? undefined : [box.selectionStart, box.selectionEnd];
    // Undo from a menu or a gesture. A browser's own history knows nothing of accepted or dismissed findings.
    if (!HISTORY[event.inputType] || isComposing) return;
    event.preventDefault();
    workspace.travel(HISTORY[event.inputType]);
  });
  box.addEventListener("input", ({ inputType, data, isComposing: isPending }) => {
    const isRun = RUNS.has(inputType) && !(data?.length > LONGEST_TYPED) && !(selection?.[0] < selection?.[1]);
    take(isPending ? "composition" : isRun && inputType);
    selection = undefined;
    if (box.scrollTop || inputType === "insertFromPaste") revealPosition(box.selectionEnd);
    box.scrollTop = 0;
  });
  box.addEventListener("compositionstart", () => {
    isComposing = true;
    workspace.draft.pause();
  });
  box.addEventListener("compositionend", () => {
    take("composition"); // Firefox sends the last input event after this one.
    isComposing = false;
    workspace.endComposition();
  });
  // The caret goes to the nearest gap, which may be the start of the next word, so a click is placed by its point.
  box.addEventListener("click", ({ clientX, clientY }) => {
    const finding = !isComposing && findingAtPoint(clientX, clientY);
    if (finding) workspace.select(finding, box.selectionStart === box.selectionEnd && "finding");
  });
  box.addEventListener("keyup", ({ key }) => {
    if (isComposing || !/^(Arrow|Home|End|Page)/.test(key)) return;
    const at = box.selectionStart;
    const finding = workspace.draft.open.findLast((one) => one.start <= at && at <= endOf(one));
    if (finding) workspace.select(finding, false);
  });
  const noteCaret = () => box.value === workspace.draft.text && (workspace.draft.caret = box.selectionEnd);
  box.addEventListener("blur", noteCaret);
  document.addEventListener("selectionchange", noteCaret);
  $("scroller").addEventListener("scroll", () => (workspace.draft.top = firstInView()));

  return ({ reveal }) => {
    const { draft } = workspace;
    const isChanged = box.value !== draft.text;
    if (isChanged) {
      const [start, end, inserted] = difference(box.value, draft.text);
      isComposing = false;
      box.setRangeText(inserted, start, end);
    }
    // A selection that outlived its card would be what Always right adds, and what the next key replaces.
    if (isChanged || reveal === "place") box.setSelectionRange(draft.caret, draft.caret);
    else if (reveal && box.selectionStart < box.selectionEnd) box.selectionStart = box.selectionEnd;
    box.readOnly = draft.file?.savedAs === null;
    box.classList.toggle("of-file", Boolean(draft.file));
    $("example").hidden = Boolean(draft.text || draft.file);
    drawUnderlines(workspace);
    if (reveal === "place") scrollToTop(draft.top);
    else if (reveal === "caret") revealPosition(draft.caret);
    else if (reveal && draft.current) revealPosition(draft.current.start);
  };
}
