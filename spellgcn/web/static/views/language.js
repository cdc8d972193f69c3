// The page's language.

import { MESSAGES } from "../messages.js";
import { readLanguage, writeLanguage } from "../state/storage.js";

let language = readLanguage();
if (!Object.hasOwn(MESSAGES, language)) language = navigator.language.startsWith("zh") ? "zh-CN" : "en";

/** As the server names it. */
export const shortLanguage = () => language.slice(0, 2);

export function say(key, ...values) {
  const message = MESSAGES[language][key] ?? key;
  return typeof message === "function" ? message(...values) : message;
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function translate() {
  document.documentElement.lang = language;
  document.title = `SpellGCN · ${say("tagline")}`;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = node[node.tagName === "TEXTAREA" ? "placeholder" : "title"] = say(node.dataset.label);
  }
}

export function switchLanguage() {
  language = language === "en" ? "zh-CN" : "en";
  writeLanguage(language);
  translate();
}
