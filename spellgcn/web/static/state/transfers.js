// Files on their way in and out. Each download is given as a File.

import { endOf } from "./findings.js";
import { Problem, readFile, readWords, writeErrata, writeFile } from "./server.js";
import { shifted, totalGrowth } from "./splices.js";
import { keepFile, keptFile } from "./storage.js";

const stemOf = (draft) => (draft.file?.name ?? "spellgcn").replace(/\.[^.]*$/, "");

async function bytesOf(workspace, file) {
  const { megabytes } = (await workspace.ready()).limits;
  if (file.size > megabytes * 2 ** 20) throw new Problem("tooLarge", file.name, file.size / 2 ** 20, megabytes);
  return file.arrayBuffer().catch(() => Promise.reject(new Problem("unreadable", file.name)));
}

export async function openFile(workspace, chosen) {
  workspace.tell(["opening", chosen.name]);
  const bytes = await bytesOf(workspace, chosen);
  const { text, fixed: spans, ...file } = await readFile(new File([bytes], chosen.name));
  const fixed = spans.map(([start, end]) => ({ start, length: end - start }));
  await keepFile(file.digest, bytes);
  if (workspace.draft.file?.digest === file.digest) workspace.tell(["alreadyOpen"]);
  else workspace.onShelf((shelf) => shelf.start({ text, file, fixed }));
}

export async function importWords(workspace, list, chosen) {
  const words = await readWords(new File([await bytesOf(workspace, chosen)], chosen.name));
  workspace.changeSettings({ [list]: [...new Set([...workspace.settings.values[list], ...words])] });
  workspace.tell(["imported", words.length]);
}

export const wordsFile = (words, list) =>
  new File(
    words.map((word) => `${word}\n`),
    `${list}.txt`,
  );

async function original({ file }) {
  const bytes = await keptFile(file.digest);
  if (!bytes) throw new Problem("fileGone", file.name);
  return new File([bytes], file.name);
}

export const textFile = (draft) => new File([draft.text], `${stemOf(draft)}${draft.suffix || ".txt"}`);

function entryOf({ prefix, original, suffix, category, options: [{ replacement, confidence, reason }] }) {
  return { prefix, original, suffix, category, replacement, confidence, reason };
}

/** In a file that is not text, an accepted word is one change with its reason, unless typing runs into it. */
export async function changedFile(draft, language) {
  let spans = draft.marks.changes;
  for (const word of draft.file.isText ? [] : draft.accepted) {
    const [start, end] = [word.start, endOf(word)];
    const isInside = (span) => !span.entry && start <= span.start && span.end <= end;
    const [first, last] = [spans.findIndex(isInside), spans.findLastIndex(isInside)];
    if (first < 0 || spans[first - 1]?.end > start || spans[last + 1]?.start < end) continue;
    const [from, to] = [spans[first].from - (spans[first].start - start), spans[last].to + (end - spans[last].end)];
    spans = spans.toSpliced(first, last - first + 1, { start, end, from, to, entry: entryOf(word) });
  }
  const changes = spans.map(({ start, end, from, to, entry }) => [from, to, draft.text.slice(start, end), entry]);
  return new File([await writeFile(await original(draft), { changes, language })], draft.file.savedAs);
}

/** The table quotes the text as it was before the accepted edits. */
export async function errataFile(draft, kind, language) {
  const { accepted, file } = draft;
  if (!accepted.length) throw new Problem("nothingAccepted");
  const before = draft.source(accepted.flatMap(({ undo, start }) => shifted(undo, start)));
  let shift = 0;
  const entries = accepted.map((word) => {
    const start = word.start + shift;
    shift += totalGrowth(word.undo);
    return [start, entryOf(word)];
  });
  const source = file && !file.isText ? await original(draft) : null;
  const table = await writeErrata(source, { ...before, entries, kind, language });
  return new File([table], `${stemOf(draft)}.errata.${kind}`);
}
