// Opening, dropping, copying and downloading.

import { say } from "../state/language.js";
import { changedFile, errataFile, openFile, textFile } from "../state/transfers.js";
import { $, download, onFile, setText } from "./dom.js";

export function filesView(workspace) {
  const open = (...files) =>
    workspace.attempt(async () => {
      for (const file of files) await openFile(workspace, file);
    });
  // With no server, the text must still get out.
  const linked = () => workspace.linked().catch(() => workspace.draft);
  $("open").addEventListener("click", () => $("file").click());
  onFile($("file"), open);
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return; // Dragged text is the text box's business.
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open(...event.dataTransfer.files);
    });
  }

  $("copy").addEventListener("click", async () => {
    const { text } = await linked();
    const isCopied = await copy(text);
    workspace.tell([isCopied ? "copied" : "notCopied"], { isProblem: !isCopied });
  });
  $("download").addEventListener("click", () => $("download-dialog").showModal());
  const downloads = {
    "save-file": changedFile,
    "save-text": textFile,
    "save-xlsx": (draft) => errataFile(draft, "xlsx"),
    "save-csv": (draft) => errataFile(draft, "csv"),
  };
  for (const [id, make] of Object.entries(downloads)) {
    $(id).addEventListener("click", () => workspace.attempt(async () => download(await make(await linked()))));
  }

  return () => {
    const { file } = workspace.draft;
    $("save-file").hidden = !file?.savedAs;
    if (file?.savedAs)
      setText($("save-file"), say(file.savedAs.endsWith(".docx") ? "saveWord" : "saveFile", file.savedAs));
    if (workspace.setup) $("open").title = say("openHint", workspace.setup.limits.megabytes);
  };
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers keep the clipboard API from plain HTTP on any host but this one.
    const write = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", write);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", write);
    return isCopied;
  }
}
