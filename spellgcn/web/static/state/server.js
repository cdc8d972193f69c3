// The page's requests.

import { language } from "./language.js";

/** A cause that the page can word in the user's language: `message` is a key of the messages, then its values. */
export class Problem extends Error {
  constructor(...message) {
    super(message.join(": "));
    this.said = message;
  }
}

/** The server words its own messages in the page's language, which need not be the browser's. */
async function ask(path, request = {}) {
  const headers = { ...request.headers, "Accept-Language": language() };
  const response = await fetch(`page/${path}`, { ...request, headers }).catch(unreachable);
  if (response.ok) return response;
  const { detail = response.statusText } = await response.json().catch(() => ({}));
  if (Array.isArray(detail)) throw new Problem(...detail);
  if (response.status === 503) throw new Problem("busy");
  throw response.status < 500 ? new Problem("refused", detail) : new Problem("failed", `${response.status}, ${detail}`);
}

function unreachable() {
  throw new Problem("unreachable");
}

function upload(path, { file, draft }) {
  const body = new FormData();
  if (file) body.append("file", file);
  if (draft) body.append("draft", new Blob([JSON.stringify(draft)]));
  return ask(path, { method: "POST", body });
}

function post(path, body, signal) {
  return ask(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });
}

const json = (response) => response.json().catch(unreachable);
const blob = (response) => response.blob().catch(unreachable);

export const readSetup = () => ask("setup").then(json);
export const readFile = (file) => upload("open", { file }).then(json);
export const readWords = (file) => upload("words", { file }).then(json);
export const readLinks = (draft) => post("links", draft).then(json);
export const writeWords = (words) => post("word-file", words).then(blob);
export const writeFile = (file, draft) => upload("save", { file, draft }).then(blob);
export const writeErrata = (file, draft) => upload("errata", { file, draft }).then(blob);

/** Yield the records of a check as they come. */
export async function* check(body, signal) {
  const response = await post("check", body, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read().catch(unreachable)).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const record of lines.map((line) => JSON.parse(line))) {
      if (record.error) throw new Problem("failed", record.error);
      yield record;
    }
  }
}
