// The bars above and below the text: what state the check is in, and what has gone wrong.

import { $, setText } from "./dom.js";
import { say } from "./language.js";

const TOGGLES = { checking: "stop", stopped: "resume", failed: "retry", done: "recheck" };

export function statusView(workspace) {
  $("toggle").addEventListener("click", () => workspace.toggleChecking());
  $("accept-all").addEventListener("click", () => workspace.acceptAll());
  for (const direction of ["undo", "redo"]) $(direction).addEventListener("click", () => workspace.travel(direction));

  return () => {
    const { checking, draft, notice } = workspace;
    const nFixes = draft.open.filter((finding) => finding.hasFix).length;
    setText(
      $("status"),
      statusOf(workspace)
        .map((said) => say(...said))
        .join(say("gap")),
    );
    $("status").dataset.phase = checking.phase;
    $("progress").hidden = checking.phase !== "checking" || checking.share === 1 || !draft.text;
    $("progress").value = checking.share;
    setText($("toggle"), say(TOGGLES[checking.phase]));
    $("toggle").dataset.phase = checking.phase;
    $("toggle").hidden = !draft.text && checking.phase !== "failed";
    $("accept-all").hidden = !nFixes;
    [$("undo").disabled, $("redo").disabled] = [!draft.canUndo, !draft.canRedo];
    $("copy").disabled = $("download").disabled = !draft.text;
    setText($("title"), draft.file?.name ?? say("length", Array.from(draft.text).length));
    setText($("unsaved"), workspace.hasUnsaved ? say("unsaved") : "");
    for (const node of document.querySelectorAll(".notice")) {
      setText(node, notice ? say(...notice.said) : "");
      node.classList.toggle("problem", Boolean(notice?.isProblem));
    }
  };
}

/** A text is only ever called clean once all of it has been read, and what was not read is said too. */
function statusOf({ checking: { phase, problem, plan, share }, draft, setup, settings }) {
  if (phase === "failed") return [problem];
  if (!draft.text.trim()) return [];
  const [nOpen, percent] = [draft.open.length, Math.floor(share * 100)];
  const open = nOpen ? [["open", nOpen]] : [];
  const unread = plan?.unread ? [["unread", plan.unread]] : [];
  if (phase === "checking") return [share < 1 ? ["progress", percent] : ["checking"], ...open, ...unread];
  if (phase === "stopped") return [["stopped"], ...open];
  const verdict = !plan.read ? "noChinese" : draft.marks.decisions.length ? "done" : "clean";
  const nOff = setup.categories.filter((category) => category.isOn && !settings.isOn(category)).length;
  const skipped = [...new Set([...(draft.file?.skipped ?? []), ...plan.skipped])];
  return [
    ...(nOpen ? open : [[verdict]]),
    ...unread,
    ...(nOff && !nOpen ? [["switchedOff", nOff]] : []),
    ...skipped.map((note) => ["skipped", note]),
  ];
}
