// Clicks. A control that is clicked does not keep the focus, so what is typed next goes into the text.

import { $ } from "./dom.js";

export function listenToPointer() {
  // A tap is left out, since the focus in the text would raise a phone's keyboard.
  let isMouse = false;
  document.addEventListener("pointerdown", (event) => (isMouse = event.pointerType === "mouse"), true);
  document.addEventListener("keydown", () => (isMouse = false), true);
  const backToText = ({ target }, controls) => {
    if (isMouse && target.closest(controls) && !target.closest("dialog")) $("input").focus({ preventScroll: true });
  };

  // It runs before the control's own listener, so a dialog that opens gives the focus back to the text when it closes.
  const onClick = (event) => {
    backToText(event, "button, input, summary");
    // The second click of a pair would decide the next finding, which the user has not read.
    const isSecond = event.detail > 1 && event.target.closest("button:not([data-repeats])");
    if (!isSecond && !event.target.closest("[aria-disabled]")) return;
    event.stopPropagation();
    event.preventDefault();
  };
  document.addEventListener("click", onClick, true);
  // Chromium gives the focus back without its caret.
  const onClose = () => {
    if (document.activeElement !== $("input")) return;
    $("input").blur();
    $("input").focus({ preventScroll: true });
  };
  document.addEventListener("close", onClose, true);
  document.addEventListener("change", (event) => backToText(event, "select"));
}
