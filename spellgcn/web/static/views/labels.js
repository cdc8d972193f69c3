// The page's fixed words, and the button that changes their language.

import { language, say, switchLanguage } from "../state/language.js";
import { $ } from "./dom.js";

export function labelsView(workspace) {
  let shown = null;
  $("language").addEventListener("click", () => {
    switchLanguage();
    workspace.changeLanguage();
  });

  return () => {
    if (shown === language()) return;
    document.documentElement.lang = shown = language();
    document.title = `SpellGCN · ${say("tagline")}`;
    for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
    for (const node of document.querySelectorAll("[data-label]")) {
      node.ariaLabel = node[node.tagName === "TEXTAREA" ? "placeholder" : "title"] = say(node.dataset.label);
    }
  };
}
