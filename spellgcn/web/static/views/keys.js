// The keyboard. A letter is a command only on an underline, and only Tab or F8 leads there.

import { $ } from "./dom.js";
import { focusUnderline } from "./underlines.js";

const TAKEN_BY_INPUT_METHOD = 229;

export function listenToKeys(workspace) {
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || document.querySelector("dialog[open]")) return;
    const command = anywhere(workspace, event) ?? onFinding(workspace, event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || !command.decides) command.run();
  });
}

/** With an input method switched on, or on a layout without Latin letters, only the key's place is known. */
const letterOf = ({ key, code }) => (/^[ -~]$/.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();

function anywhere(workspace, event) {
  const [letter, isCommand] = [letterOf(event), (event.ctrlKey || event.metaKey) && !event.altKey];
  const travel = (direction) => ({ run: () => workspace.travel(direction) });
  if (isCommand && letter === "z") return travel(event.shiftKey ? "redo" : "undo");
  if (isCommand && letter === "y" && event.ctrlKey) return travel("redo");
  if (isCommand && event.key === "Enter") return { run: () => workspace.checkNow(), decides: true };
  if (event.key !== "F8") return null;
  const run = () => {
    if ($("underlines").contains(event.target) || event.shiftKey) workspace.step(event.shiftKey ? -1 : 1);
    else workspace.step(0);
    focusUnderline();
  };
  return { run };
}

function onFinding(workspace, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.keyCode === TAKEN_BY_INPUT_METHOD) return null;
  if (!event.target.closest("#underlines, #card, #findings")) return null;
  const letter = letterOf(event);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const decide = (run) => ({ run, decides: true });
  if (step) return { run: () => workspace.step(step) };
  if (event.key === "Escape") return { run: () => backToText(workspace.draft.current) };
  if (event.key === "Enter" && event.repeat) return decide(null); // A held Enter would click again and again.
  if (event.target.tagName !== "MARK") return null;
  if (letter === "a" || event.key === "Enter") return decide(() => workspace.accept());
  if (letter === "d") return decide(() => workspace.dismiss());
  return /^[1-4]$/.test(letter) ? decide(() => workspace.accept(letter - 1)) : null;
}

function backToText(finding) {
  if (finding) $("input").setSelectionRange(...finding.core.map((offset) => finding.start + offset));
  $("input").focus({ preventScroll: true });
}
