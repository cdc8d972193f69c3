// The page's requests.

/** A cause that the page can word in the user's language: `message` is a key of the messages, then its values. */
export class Problem extends Error {
  constructor(...message) {
    super(message.join(": "));
    this.said = message;
  }
}

async function ask(path, request) {
  const response = await fetch(`page/${path}`, request).catch(unreachable);
  if (response.ok) return response;
  const { detail = response.statusText } = await response.json().catch(() => ({}));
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

const json = (response) => response.json().catch(unreachable);
const blob = (response) => response.blob().catch(unreachable);

export const readSetup = () => ask("setup").then(json);
export const readFile = (file) => upload("open", { file }).then(json);
export const readWords = (file) => upload("words", { file }).then(json);
export const writeFile = (file, draft) => upload("save", { file, draft }).then(blob);
export const writeErrata = (file, draft) => upload("errata", { file, draft }).then(blob);

/** Yield the records of a check as they come. */
export async function* check(body, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await ask("check", { method: "POST", headers, body: JSON.stringify(body), signal });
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
