import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { ENGLISH } from "../../../spellgcn/web/static/messages/en.js";
import { CHINESE } from "../../../spellgcn/web/static/messages/zh.js";

const WEB = new URL("../../../spellgcn/web/", import.meta.url);
const USES = [
  /data-(?:text|label)="([^"]+)"/g,
  /(?:say|Problem|PageError)\(\s*"([^"]+)"/g,
  /(?:tell\(|offer:|&&|\?|return) ?\[+"(\w+)"/g,
  /(?:say\([\w.]+ \?|tell\(\[\w+ \?) "(\w+)" : "(\w+)"/g,
];
const BUILT = [
  ..."added.protect added.terms hint.word.protect hint.word.terms removed imported".split(" "),
  ..."accepted dismissed noted retyped stopped held checking noChinese done clean skipped broken".split(" "),
  ..."stop resume start retry recheck saveWord saveFile".split(" "),
];

const sample = (message) => (typeof message === "function" ? message(...Array(message.length).fill(7)) : message);

test("both languages have the same messages, with the same values", () => {
  const shape = (messages) =>
    Object.entries(messages).map(([key, one]) => [key, typeof one === "function" && one.length]);
  assert.deepEqual(shape(CHINESE), shape(ENGLISH));
});

test("every message that the page or its routes use is there", () => {
  const paths = readdirSync(WEB, { recursive: true }).filter((path) => /\.(js|html|py)$/.test(path));
  const sources = paths
    .filter((path) => /^(static|page)/.test(path))
    .map((path) => readFileSync(new URL(path, WEB), "utf8"));
  const used = USES.flatMap((use) => [...sources.join("").matchAll(use)].flatMap((found) => found.slice(1)));
  assert.ok(used.length > 80);
  assert.deepEqual(
    [...used, ...BUILT].filter((key) => !(key in CHINESE)),
    [],
  );
});

test("the Chinese is Chinese, and neither language sends a writer to the command line", () => {
  const texts = (messages) =>
    Object.entries(messages)
      .filter(([key]) => key !== "foundBy")
      .map(([key, one]) => [key, `${sample(one)}`]);
  const unworded = texts(CHINESE).filter(([, text]) => !/\p{Script=Han}/u.test(text));
  assert.deepEqual(
    unworded.map(([key]) => key),
    ["otherLanguage", "gap", "position", "ocr", "refused"],
  );
  assert.deepEqual(
    [...texts(CHINESE), ...texts(ENGLISH)].filter(([, text]) => /spellgcn |pip | --/.test(text)),
    [],
  );
});
