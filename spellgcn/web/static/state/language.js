// The page's language, and its words in that language.

import { ENGLISH } from "../messages/en.js";
import { CHINESE } from "../messages/zh.js";
import { readLanguage, writeLanguage } from "./storage.js";

const MESSAGES = { "zh-CN": CHINESE, en: ENGLISH };

let chosen = readLanguage();
if (!Object.hasOwn(MESSAGES, chosen)) chosen = globalThis.navigator?.language.startsWith("zh") ? "zh-CN" : "en";

export const language = () => chosen;
/** As the server's records name it. */
export const shortLanguage = () => chosen.slice(0, 2);

export function switchLanguage() {
  chosen = chosen === "en" ? "zh-CN" : "en";
  writeLanguage(chosen);
}

export function say(key, ...values) {
  const message = MESSAGES[chosen][key] ?? key;
  return typeof message === "function" ? message(...values) : message;
}

/** One of the server's texts, which come in both languages. */
export function worded(texts) {
  const text = texts[shortLanguage()];
  return text.charAt(0).toUpperCase() + text.slice(1);
}
