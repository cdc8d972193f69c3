// What stays in the browser. Any of it can fail, since a browser may block storage or have no room left.

import { UPGRADES } from "./migration.js";

const PREFIX = "spellgcn.";
/** Of the records. To raise it, add to `UPGRADES`. */
const VERSION = 2;
const DATABASE_VERSION = 1;
const FILES = "files";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** Gives whether the record was stored. A null `record` removes it. */
export function write(name, record) {
  const key = PREFIX + name;
  return attempt(() => {
    if (record) localStorage.setItem(key, JSON.stringify({ ...record, version: VERSION }));
    else localStorage.removeItem(key);
    return true;
  }, false);
}

export function read(name) {
  let record = attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));
  while (UPGRADES[record?.version]) record = { ...UPGRADES[record.version](name, record), version: record.version + 1 };
  return record?.version === VERSION ? record : null;
}

export function names() {
  const keys = attempt(() => Object.keys(localStorage), []);
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

export const readLanguage = () => attempt(() => localStorage.getItem("language"));
export const writeLanguage = (language) => attempt(() => localStorage.setItem("language", language));

/** Each tab remembers its own draft across a reload. */
export const readTab = () => attempt(() => sessionStorage.getItem(`${PREFIX}tab`));
export const writeTab = (id) => attempt(() => sessionStorage.setItem(`${PREFIX}tab`, id));

const held = new Map();

async function inFiles(action) {
  const settled = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  try {
    const opening = indexedDB.open("spellgcn", DATABASE_VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    const database = await settled(opening);
    const request = action(database.transaction(FILES, "readwrite").objectStore(FILES));
    return await settled(request).finally(() => database.close());
  } catch {
    return undefined;
  }
}

/** An opened file's bytes, by their digest. The server keeps no copy, so a download starts from these. */
export function keepFile(digest, bytes) {
  held.set(digest, bytes);
  return inFiles((files) => files.put(bytes, digest));
}

export const keptFile = async (digest) => held.get(digest) ?? inFiles((files) => files.get(digest));

/** Drop one file, or all. */
export function dropFiles(digest) {
  if (digest) held.delete(digest);
  else held.clear();
  return inFiles((files) => (digest ? files.delete(digest) : files.clear()));
}
