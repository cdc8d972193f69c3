import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { reversal } from "../../../spellgcn/web/static/state/decisions.js";
import { Draft } from "../../../spellgcn/web/static/state/draft.js";
import { UPGRADES } from "../../../spellgcn/web/static/state/migration.js";
import { applySplices, endOf, textOf } from "../../../spellgcn/web/static/state/splices.js";
import { reviewOf } from "../../../spellgcn/web/static/state/transfers.js";

function finding(draft, word, fix, start = draft.text.indexOf(word)) {
  const options = [{ replacement: fix, confidence: 0.9, changes: [[0, word.length, fix]] }];
  return { start, length: word.length, core: [0, word.length], prefix: "", original: word, suffix: "", options };
}

function edit(draft, start, end, typed, kind) {
  const text = applySplices(draft.text, [[start, end, typed]]);
  return draft.type(text, { caret: start + typed.length, selection: kind ? undefined : [start, end], kind });
}

const accept = (draft, word, fix) => draft.accept([finding(draft, word, fix)]);
const rows = (draft) => draft.decided.map((one) => `${one.was}>${textOf(draft.text, one)}`);

test("a second fix of a word keeps the original's spelling", () => {
  const draft = new Draft({ text: "今天天汽汽很好" });
  accept(draft, "天汽", "天气");
  accept(draft, "气汽", "气");
  assert.deepEqual(rows(draft), ["天汽汽>天气"]);
  draft.reopen(draft.decided[0]);
  assert.equal(draft.text, "今天天汽汽很好");
});

test("neighbours are joined only if they make one word", () => {
  const draft = new Draft({ text: "按步就斑，天汽问提" });
  const fixes = { 步: "部", 斑: "班", 天汽: "天气", 问提: "问题" };
  draft.accept(Object.entries(fixes).map(([word, fix]) => finding(draft, word, fix)));
  assert.deepEqual(rows(draft), ["步就斑>部就班", "天汽>天气", "问提>问题"]);
});

test("a fix that is deleted and composed again is still there, and takes in nothing after it", () => {
  const draft = new Draft({ text: "慢慢的走" });
  accept(draft, "的", "地");
  edit(draft, 2, 3, "", "deleteContentBackward");
  for (const [start, end, typed] of [
    [2, 2, "d"],
    [3, 3, "e"],
    [2, 4, "地"],
    [3, 3, "行"],
  ]) {
    edit(draft, start, end, typed, "composition");
  }
  assert.deepEqual([draft.text, rows(draft)], ["慢慢地行走", ["的>地"]]);
});

test("a dismissal rests while its word is spelt another way", () => {
  const draft = new Draft({ text: "说我门走" });
  draft.remark(finding(draft, "我门", "我们"), "dismissed");
  edit(draft, 2, 2, "x", "insertText");
  assert.deepEqual(rows(draft), []);
  edit(draft, 2, 3, "", "deleteContentBackward");
  draft.setFindings([finding(draft, "我门", "我们")]);
  assert.deepEqual([rows(draft), draft.open], [["我门>我门"], []]);
});

test("decisions come back with a text that is pasted over itself, but not with a new one that shares a line", () => {
  const draft = new Draft({ text: "我门公司\n今天天汽很好" });
  draft.remark(finding(draft, "我门", "我们"), "dismissed");
  accept(draft, "天汽", "天气");
  edit(draft, 0, draft.text.length, "今天天气很好\n我门公司\n再见");
  assert.deepEqual(rows(draft), ["天汽>天气", "我门>我门"]);
  edit(draft, 0, draft.text.length, "我门公司\n这是完全不同的另一篇文章");
  assert.deepEqual([rows(draft), draft.record.adrift, draft.marks.pasted.length], [[], [], 2]);
});

test("a cut paragraph keeps its decisions across a reload", () => {
  let draft = new Draft({ text: "今天天汽很好\n第二段\n" });
  accept(draft, "天汽", "天气");
  edit(draft, 0, 7, "");
  draft = new Draft(JSON.parse(JSON.stringify(draft.record)));
  edit(draft, 4, 4, "今天天气很好\n");
  assert.deepEqual([rows(draft), draft.marks.pasted], [["天汽>天气"], ["今天天汽很好", "第二段"]]);
});

test("in a Word file, an emptied paragraph takes text and an empty one does not", () => {
  const draft = new Draft({ text: "好\n\n好\t好", file: { isText: false }, fixed: [{ start: 4, length: 1 }] });
  const edits = [
    [2, 2, "字"],
    [1, 2, ""],
    [4, 5, ""],
    [0, 1, ""],
    [0, 0, "字"],
  ];
  assert.deepEqual(
    edits.map((splice) => edit(draft, ...splice)),
    [false, false, false, true, true],
  );
});

test("after any edits and decisions, the review rebuilds the text, and undo the original", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const some = (most) =>
    Array.from({ length: below(most) }, () => ["天", "气", "好", "😀", "😁", "\n"][below(6)]).join("");
  for (let round = 0; round < 1500; round++) {
    const [original, isTyping] = [some(20), round % 3 > 0];
    const draft = new Draft({ text: original });
    let cut = "";
    for (let step = 0; step < 15; step++) {
      const chars = Array.from(draft.text);
      const at = below(chars.length + 1);
      const [start, word] = [chars.slice(0, at).join("").length, chars.slice(at, at + below(5)).join("")];
      const end = start + word.length;
      const actions = [
        () => word && draft.accept([finding(draft, word, some(4), start)]),
        () => word && draft.accept([finding(draft, word, some(4), start)]),
        () => word && draft.remark(finding(draft, word, word, start), "noted"),
        () => draft.decided.length && draft.reopen(draft.decided[below(draft.decided.length)]),
        () => draft[below(3) ? "undo" : "redo"](),
        () => edit(draft, start, end, some(3), "insertText"),
        () => edit(draft, start, start, some(3), "insertText"),
        () => edit(draft, start, end, "") && (cut = word),
        () => edit(draft, start, below(2) ? start : end, cut),
      ];
      actions[below(isTyping ? actions.length : 5)]();
      const { text, accepted } = reviewOf(draft);
      const where = `round ${round}, step ${step}`;
      const splices = reversal(draft.marks.decisions);
      assert.ok(
        splices.every(([first, last], index) => (splices[index - 1]?.[1] ?? 0) <= first && first <= last),
        where,
      );
      assert.ok(text.isWellFormed() && draft.marks.decisions.every((one) => endOf(one) <= draft.text.length), where);
      assert.equal(
        applySplices(
          text,
          accepted.map((one) => [one.start, one.end, one.text]),
        ),
        draft.text,
        where,
      );
      if (!isTyping) assert.equal(text, original, where);
    }
    while (draft.canUndo) draft.undo();
    assert.equal(draft.text, original);
  }
});

test("the drafts of release 0.2 keep their texts, files and decisions", () => {
  const stored = JSON.parse(readFileSync(new URL("../../fixtures/page1/storage.json", import.meta.url)));
  const old = Object.values(stored)
    .filter((record) => record.id)
    .sort((a, b) => a.savedAt - b.savedAt);
  const drafts = old.map((record) => new Draft(UPGRADES[1](`draft.${record.id}`, record)));
  for (const name of ["id", "text", "file", "suffix", "savedAt", "fixed"]) {
    assert.deepEqual(
      drafts.map((draft) => draft.record[name]),
      old.map((record) => record[name]),
    );
  }
  assert.deepEqual(drafts.map(rows), [
    ["天汽>天气", "《>《", "我门>我门"],
    ["图书书馆>图书馆", "天汽>天汽"],
    ["按步就斑>按部就班", "我门>我们", "天汽>天汽"],
  ]);
});
