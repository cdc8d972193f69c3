// The bars above and below the text: what state the check is in, and what has gone wrong.

import { isRoutine } from "../state/findings.js";
import { say } from "../state/language.js";
import { $, enable, setText } from "./dom.js";

const TOGGLES = { checking: "stop", stopped: "resume", held: "start", failed: "retry", done: "recheck" };

const sayAll = (messages) =>
  messages
    .filter(Boolean)
    .map((said) => say(...said))
    .join(say("gap"));

export function statusView(workspace) {
  $("toggle").addEventListener("click", () => workspace.toggleChecking());
  $("accept-all").addEventListener("click", () => workspace.acceptAll());
  $("offer").addEventListener("click", () => workspace.notice.offer[1]());
  for (const direction of ["undo", "redo"]) $(direction).addEventListener("click", () => workspace.travel(direction));

  return () => {
    const { checking, draft, notice, setup } = workspace;
    setText($("status"), sayAll(statusOf(workspace)));
    $("status").dataset.phase = checking.phase;
    $("progress").hidden = checking.phase !== "checking" || checking.share === 1 || !draft.text;
    $("progress").value = checking.share;
    setText($("toggle"), say(TOGGLES[checking.phase]));
    enable($("toggle"), draft.text || ["failed", "stopped"].includes(checking.phase));
    enable($("accept-all"), draft.open.some(isRoutine));
    enable($("undo"), draft.canUndo);
    enable($("redo"), draft.canRedo);
    for (const id of ["copy", "download"]) enable($(id), draft.text);
    setText($("title"), draft.file?.name ?? say("length", Array.from(draft.text).length));

    setText($("sent-to"), setup?.llm ? say("sentTo", setup.llm.model, setup.llm.address) : "");
    setText($("unsaved"), workspace.hasUnsaved ? say("unsaved") : "");
    setText($("problem"), sayAll([checking.problem]));
    setText($("remarks"), setup ? sayAll(remarksOf(workspace)) : "");
    for (const node of document.querySelectorAll(".notice")) {
      setText(node, sayAll([notice?.said]));
      node.classList.toggle("problem", Boolean(notice?.isProblem));
    }
    $("offer").hidden = !notice?.offer;
    setText($("offer"), notice?.offer ? say(notice.offer[0]) : "");
  };
}

/** A text is only ever called clean once all of it has been read. */
function statusOf({ checking: { phase, plan, share }, draft }) {
  if (phase === "failed") return [["notChecked"]];
  if (!draft.text.trim() && !draft.file) return [];
  const open = draft.open.length && ["open", draft.open.length];
  if (phase === "checking") return [share < 1 ? ["progress", Math.floor(share * 100)] : ["checking"], open];
  if (phase !== "done") return [[phase], open];
  return [open || [!plan.read ? "noChinese" : draft.decided.length ? "done" : "clean"]];
}

/** All that was not read, or not used. */
function remarksOf({ checking: { phase, plan, nMissed }, draft, setup, settings }) {
  const nUnused = settings.unused(setup).length;
  const nOff = setup.categories.filter((category) => category.isOn && !settings.isOn(category)).length;
  const isBlank = draft.file && !draft.text.trim() && !draft.canUndo;
  const skipped = new Set([...(draft.file?.skipped ?? []), ...(plan?.skipped ?? [])]);
  return [
    isBlank && ["noText"],
    phase === "stopped" && ["stoppedRemark"],
    plan?.unread && ["unread", plan.unread],
    nMissed && ["missedByModel", nMissed, setup.llm.model],
    nOff && draft.text && ["switchedOff", nOff],
    nUnused && ["unusedWords", nUnused, setup.limits.wordLength, setup.limits.words],
    ...Array.from(skipped, (note) => ["skipped", note]),
  ];
}
