// Files on their way in and out. Each download is given as a File.

import { isAccepted, isIntact, reversal } from "./decisions.js";
import { shortLanguage } from "./language.js";
import { Problem, readFile, readWords, writeErrata, writeFile, writeWords } from "./server.js";
import { endOf, moved, textOf } from "./splices.js";
import { keepFile, keptFile } from "./storage.js";

const stemOf = (draft) => (draft.file?.name ?? "spellgcn").replace(/\.[^.]*$/, "");

async function bytesOf(workspace, file) {
  const { megabytes } = (await workspace.ready()).limits;
  if (file.size > megabytes * 2 ** 20) throw new Problem("tooLarge", file.name, file.size / 2 ** 20, megabytes);
  return file.arrayBuffer().catch(() => Promise.reject(new Problem("unreadable", file.name)));
}

/** A file that was opened before goes on with its draft, and the notice offers a fresh one. */
export async function openFile(workspace, chosen) {
  workspace.tell(["opening", chosen.name]);
  const bytes = await bytesOf(workspace, chosen);
  const { text, fixed: spans, ...file } = await readFile(new File([bytes], chosen.name));
  const fixed = spans.map(([start, end]) => ({ start, length: end - start }));
  await keepFile(file.digest, bytes);
  const start = () => workspace.onShelf((shelf) => shelf.start({ text, file, fixed }));
  const records = [workspace.draft.record, ...workspace.shelf.records];
  const earlier = records.find((record) => record.file?.digest === file.digest && record.file.name === file.name);
  const namesake = records.find((record) => record.file?.name === file.name);
  if (earlier) workspace.onShelf((shelf) => shelf.show(earlier.id));
  else start();
  const showNamesake = () => workspace.onShelf((shelf) => shelf.show(namesake.id));
  if (earlier) workspace.tell(["reopened", file.name], { offer: ["startAfresh", start] });
  else if (namesake) workspace.tell(["changedSince", file.name], { offer: ["showEarlier", showNamesake] });
}

export async function importWords(workspace, list, chosen) {
  const found = await readWords(new File([await bytesOf(workspace, chosen)], chosen.name));
  const { wordLength } = workspace.setup.limits;
  const words = found.filter((word) => Array.from(word).length <= wordLength);
  workspace.changeSettings({ [list]: [...new Set([...workspace.settings.values[list], ...words])] });
  const nLong = found.length - words.length;
  workspace.tell(nLong ? ["importedSome", words.length, nLong, wordLength] : ["imported", words.length]);
}

export const wordsFile = async (words, list) => new File([await writeWords(words)], `${list}.txt`);

/** The server sees that the fixes leave the markup whole. Without a server, the text must still get out. */
export async function textFile(draft) {
  const asItStands = (error) => (error.said?.[0] === "breaksMarkup" ? Promise.reject(error) : draft.text);
  const text = await writeFile(null, reviewOf(draft)).catch(asItStands);
  return new File([text], `${stemOf(draft)}${draft.suffix || ".txt"}`);
}

export async function changedFile(draft) {
  return new File([await writeFile(await original(draft), reviewOf(draft))], draft.file.savedAs);
}

export async function errataFile(draft, kind) {
  const table = await writeErrata(draft.file && (await original(draft)), { ...reviewOf(draft), kind });
  return new File([table], `${stemOf(draft)}.errata.${kind}`);
}

async function original({ file }) {
  const bytes = await keptFile(file.digest);
  if (!bytes) throw new Problem("fileGone", file.name);
  return new File([bytes], file.name);
}

/** The text with every accepted fix taken back, and the decisions in that text. The server finds what was typed. */
export function reviewOf(draft) {
  const { text, decided, marks } = draft;
  const undo = reversal(decided);
  let shift = 0;
  const accepted = decided.filter(isAccepted).map((one) => {
    const start = one.start + shift;
    shift += one.was.length - one.length;
    const entry = isIntact(text, one) ? entryOf(one) : null;
    return { start, end: start + one.was.length, text: textOf(text, one), entry };
  });
  const noted = decided
    .filter((one) => one.verdict === "noted")
    .map((one) => ({
      start: moved(one.start, undo),
      end: moved(endOf(one), undo),
      text: one.now,
      entry: entryOf(one),
    }));
  return { ...draft.source(undo), accepted, noted, pasted: marks.pasted, language: shortLanguage() };
}

function entryOf({ prefix, original, suffix, category, rule, suggestion, options }) {
  const [{ replacement, confidence, reason, why }] = options;
  return { prefix, original, suffix, category, rule, suggestion, replacement, confidence, reason, why };
}
