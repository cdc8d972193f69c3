// The review page. The user's text only ever enters the page as text nodes.

import { MESSAGES } from "./messages.js";

const EXAMPLE =
  "各位同事：\n\n今天天汽很好，我们下午3点在 Room 204 开会，请大家准时参家。" +
  "上次会议提出的建意已经得到了公司的支特，具体方案会后发到各位的邮箱。\n\n如有问题，请及时和我联糸。";

const $ = (id) => document.getElementById(id);
let language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh-CN" : "en");
let parts = []; // The checked text: strings, with the edits between them.
let edits = []; // Each gains its `mark`, and a `choice` once the user has decided.
let selected = -1;
let status = [];

function say(key, ...values) {
  const message = MESSAGES[language][key];
  return typeof message === "function" ? message(...values) : message;
}

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const percent = (confidence) => (confidence < 0.01 ? "<1%" : `${Math.round(confidence * 100)}%`);
const current = (part) => (typeof part === "string" ? part : (part.choice ?? part.original));
const result = () => parts.map(current).join("");
const isOpen = (edit) => edit.choice === undefined;

function showStatus(...message) {
  status = message;
  $("status").textContent = message.length ? say(...message) : "";
  $("status").classList.toggle("problem", ["tooLong", "busy", "unreachable"].includes(message[0]));
}

function showProgress() {
  const count = edits.filter(isOpen).length;
  showStatus(count ? "open" : edits.length ? "done" : "clean", count);
  $("accept-all").hidden = !count;
}

function showMode(reviewing) {
  for (const id of ["input", "check", "example"]) $(id).hidden = reviewing;
  for (const id of ["review", "edit", "copy", "accept-all"]) $(id).hidden = !reviewing;
  $("example").hidden = reviewing || $("input").value !== "";
}

function showMark(edit) {
  edit.mark.textContent = current(edit);
  edit.mark.dataset.state = isOpen(edit) ? "open" : edit.choice === edit.original ? "dismissed" : "accepted";
  edit.mark.setAttribute("aria-label", say("suggestion", edit.original, edit.replacement));
}

function showCard() {
  const edit = edits[selected];
  $("card").hidden = !edit;
  if (!edit) return;
  $("card-title").textContent = say("position", selected + 1, edits.length);
  [$("old").textContent, $("new").textContent] = [edit.original, edit.replacement];
  [$("old-reading").textContent, $("new-reading").textContent] = edit.readings ?? ["", ""];
  $("card").dataset.reason = edit.reason;
  $("reason").textContent = say(edit.reason);
  $("confidence").textContent = say("confidence", percent(edit.confidence));
  $("meter").value = edit.confidence;
  $("others-title").hidden = !edit.alternatives.length;
  $("others").replaceChildren(
    ...edit.alternatives.map((other, index) => {
      const button = element("button", "", "other");
      const why = [say(other.reason), other.readings?.[1]].filter(Boolean).join(" · ");
      button.append(element("kbd", index + 2), element("b", other.replacement), element("span", why));
      button.append(element("span", percent(other.confidence)));
      button.addEventListener("click", () => decide(other.replacement));
      return button;
    }),
  );
}

function select(index) {
  edits[selected]?.mark.removeAttribute("aria-current");
  selected = index;
  edits[selected]?.mark.setAttribute("aria-current", "true");
  showCard();
  (edits[selected]?.mark ?? $("copy")).focus();
}

function decide(choice) {
  edits[selected].choice = choice;
  showMark(edits[selected]);
  showProgress();
  const next = edits.findIndex((edit, index) => index > selected && isOpen(edit));
  select(next >= 0 ? next : edits.findIndex(isOpen));
}

function review(text, found) {
  const characters = Array.from(text); // The server's offsets count code points.
  [parts, edits, selected] = [[], found, -1];
  const nodes = document.createDocumentFragment();
  let done = 0;
  for (const [index, edit] of edits.entries()) {
    const before = characters.slice(done, edit.start).join("");
    edit.mark = element("button", "", "mark");
    edit.mark.addEventListener("click", () => {
      select(index);
      $("accept").focus();
    });
    showMark(edit);
    parts.push(before, edit);
    nodes.append(before, edit.mark);
    done = edit.end;
  }
  parts.push(characters.slice(done).join(""));
  nodes.append(parts.at(-1));
  $("review").replaceChildren(nodes);
  showMode(true);
  showProgress();
  select(edits.length ? 0 : -1);
}

async function check() {
  const text = $("input").value;
  if ($("input").readOnly) return;
  if (!text.trim()) return showStatus("empty");
  $("input").readOnly = true;
  showStatus("checking");
  try {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ text }) };
    const response = await fetch("api/correct", request);
    if (response.ok) review(text, (await response.json()).edits);
    else if (response.status === 413) showStatus("tooLong", (await (await fetch("health")).json()).max_characters);
    else showStatus(response.status === 503 ? "busy" : "unreachable");
  } catch {
    showStatus("unreachable");
  } finally {
    $("input").readOnly = false;
  }
}

function edit() {
  $("input").value = result();
  [edits, selected] = [[], -1];
  showCard();
  showMode(false);
  showStatus();
  $("input").focus();
}

async function copy() {
  try {
    await navigator.clipboard.writeText(result());
  } catch {
    // Browsers keep the clipboard API from plain HTTP on any host but this one.
    const write = (event) => {
      event.clipboardData.setData("text/plain", result());
      event.preventDefault();
    };
    document.addEventListener("copy", write, { once: true });
    if (!document.execCommand("copy")) return;
  }
  showStatus("copied");
}

function acceptAll() {
  for (const edit of edits.filter(isOpen)) {
    edit.choice = edit.replacement;
    showMark(edit);
  }
  showProgress();
  select(-1);
}

function translate() {
  document.documentElement.lang = language;
  document.title = `SpellGCN · ${say("tagline")}`;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  $("input").placeholder = $("input").ariaLabel = say("placeholder");
  edits.forEach(showMark);
  showCard();
  showStatus(...status);
}

function onKey(event) {
  if (event.isComposing) return; // The key belongs to the input method.
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if ($("review").hidden) {
    if (event.key !== "Enter" || !modified) return;
    check();
  } else if (modified) return;
  else if (event.code === "Escape") edit();
  else if (event.code === "ArrowRight" && edits.length) select((selected + 1) % edits.length);
  else if (event.code === "ArrowLeft" && edits.length) select((selected > 0 ? selected : edits.length) - 1);
  else if (!pick(event)) return;
  event.preventDefault();
}

function pick(event) {
  const edit = edits[selected];
  if (!edit) return false;
  // With an input method switched on, `key` is "Process", and only the key's place is known.
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.code.replace(/^(Key|Digit)/, "").toLowerCase();
  const choice = key === "d" ? edit.original : [edit, ...edit.alternatives][key === "a" ? 0 : key - 1]?.replacement;
  if (choice !== undefined) decide(choice);
  return choice !== undefined;
}

const clicks = {
  check,
  edit,
  copy,
  "accept-all": acceptAll,
  accept: () => decide(edits[selected].replacement),
  dismiss: () => decide(edits[selected].original),
  example: () => {
    $("input").value = EXAMPLE;
    check();
  },
  language: () => {
    language = language === "en" ? "zh-CN" : "en";
    localStorage.setItem("language", language);
    translate();
  },
};
for (const [id, action] of Object.entries(clicks)) $(id).addEventListener("click", action);
$("input").addEventListener("input", () => showMode(false));
document.addEventListener("keydown", onKey);
if (!(language in MESSAGES)) language = "en";
translate();
showMode(false);
