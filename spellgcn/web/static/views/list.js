// The findings by category, the decisions so far, and the switches for what is checked.

import { placeOf } from "../state/findings.js";
import { changeOf, wordingOf } from "./card.js";
import { $, button, element, fill, fillSelect, setText } from "./dom.js";
import { capitalised, say, shortLanguage } from "./language.js";

/** The rest of a long list comes up as its first rows are decided, and the card steps through all. */
const MOST_ROWS = 100;

export function listView(workspace) {
  for (const name of ["origin", "threshold"]) {
    $(name).addEventListener("change", () => workspace.changeSettings({ [name]: $(name).value }));
  }
  $("format").addEventListener("change", () => workspace.setFormat($("format").value));
  $("decided").addEventListener("toggle", () => workspace.changed());
  $("show-list").addEventListener("click", () => showList($("show-list").ariaExpanded !== "true"));

  function findingRow({ place, ...wording }) {
    const onclick = () => {
      showList(false);
      workspace.select(workspace.draft.open.find((finding) => placeOf(finding) === place));
    };
    const row = button({ className: "row", lang: "zh", onclick }, ...changeOf(wording));
    row.dataset.place = place;
    return row;
  }

  function decisionRow({ place, ...wording }) {
    const onclick = () => workspace.reopen(workspace.draft.marks.decisions.find((one) => placeOf(one) === place));
    const verdict = element("small", {}, say(wording.shape));
    return element("li", {}, element("span", {}, ...changeOf(wording)), verdict, button({ onclick }, say("reopen")));
  }

  function section({ name, title }) {
    const onchange = ({ target }) => workspace.switchCategory(name, target.checked);
    const box = element("input", { type: "checkbox", name, disabled: name === "rule", onchange });
    const heading = element("label", {}, box, capitalised(title[shortLanguage()]), element("b"));
    return element("section", {}, heading, element("div", { className: "rows" }));
  }

  return () => {
    const { setup, settings, draft } = workspace;
    if (!setup) return;
    const { open, current } = draft;
    const rowOf = (mark) => ({ place: placeOf(mark), ...wordingOf(mark) });
    fill($("categories"), setup.categories, section);
    setup.categories.forEach((category, index) => {
      const [heading, rows] = $("categories").children[index].children;
      const findings = open.filter((finding) => finding.category === category.name);
      heading.firstChild.checked = settings.isOn(category);
      setText(heading.lastChild, settings.isOn(category) ? `${findings.length}` : "");
      fill(rows, findings.slice(0, MOST_ROWS).map(rowOf), findingRow);
      for (const row of rows.children) row.ariaCurrent = row.dataset.place === placeOf(current) ? "true" : null;
    });
    const { decisions } = draft.marks;
    $("decided").hidden = !decisions.length;
    setText($("decided-title"), say("decided", draft.accepted.length, decisions.length - draft.accepted.length));
    fill($("decisions"), $("decided").open ? decisions.map(rowOf) : [], decisionRow);
    drawOptions(workspace);
  };
}

/** Only a narrow screen ever hides the list. */
function showList(isShown) {
  $("show-list").ariaExpanded = `${isShown}`;
}

function drawOptions({ setup, settings: { values }, draft }) {
  const named = (names) => names.map((name) => [name, say(name)]);
  const [cautious, ...looser] = named(setup.thresholds);
  fillSelect($("origin"), named(setup.origins), values.origin || setup.origin);
  fillSelect($("threshold"), [cautious, ["", say("standard")], ...looser], values.threshold);
  const formats = setup.formats.map(({ suffix, name }) => [suffix, say(name)]);
  fillSelect($("format"), [["", say("automatic")], ...formats], draft.suffix);
  $("format").parentElement.hidden = Boolean(draft.file);
}
