// The keyboard, and clicks that come in pairs. In the text box, no key without a modifier is ever a command.

import { $ } from "./dom.js";
import { focusUnderline } from "./underlines.js";

export function listenToKeys(workspace) {
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || document.querySelector("dialog[open]")) return;
    const command = anywhere(workspace, event) ?? onFinding(workspace, event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || !command.decides) command.run();
  });
  // The second click of a pair would land on the next finding, which the user has not read, or on what moved there.
  const dropSecond = (event) => {
    if (event.detail < 2 || !event.target.closest("button:not([data-repeats]), #categories label")) return;
    event.stopPropagation();
    event.preventDefault();
  };
  document.addEventListener("click", dropSecond, true);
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
  if (event.ctrlKey || event.metaKey || event.altKey || !event.target.closest("#underlines, #card")) return null;
  const [letter, isUnderline] = [letterOf(event), event.target.tagName === "MARK"];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const decide = (run) => ({ run, decides: true });
  if (step) return { run: () => workspace.step(step) };
  if (event.key === "Escape") return { run: () => backToText(workspace.draft.current) };
  if (letter === "a" || (event.key === "Enter" && isUnderline)) return decide(() => workspace.accept());
  if (letter === "d") return decide(() => workspace.dismiss());
  if (/^[1-9]$/.test(letter)) return decide(() => workspace.accept(letter - 1));
  return event.key === "Enter" && event.repeat ? decide(null) : null; // A held Enter would click again and again.
}

function backToText(finding) {
  if (finding) $("input").setSelectionRange(...finding.core.map((offset) => finding.start + offset));
  $("input").focus({ preventScroll: true });
}
