// The findings by category and the decisions so far, each under its tab.

import { placeOf } from "../state/findings.js";
import { say, worded } from "../state/language.js";
import { $, button, element, fill, setText } from "./dom.js";
import { changeOf, wordingOf, wordingOfDecision } from "./wording.js";

/** Of one category. The rest come up as the first are decided, and the card steps through all. */
const MOST_ROWS = 100;
const PANELS = ["findings", "decisions", "options"];

const keyOf = (decision) => `${decision.verdict} ${placeOf(decision)}`;

export function listView(workspace) {
  $("tabs").addEventListener("change", () => workspace.changed());
  $("show-list").addEventListener("click", () => showList($("show-list").ariaExpanded !== "true"));

  function findingRow({ place, more, ...wording }) {
    if (more) return element("small", {}, say("more", more));
    const onclick = () => {
      showList(false);
      workspace.select(workspace.draft.open.find((finding) => placeOf(finding) === place));
    };
    const row = button({ className: "row", lang: "zh", onclick }, ...changeOf(wording));
    row.dataset.place = place;
    return row;
  }

  function decisionRow({ key, ...wording }) {
    if (!key) return element("li", { className: "hint" }, say("noDecisions"));
    const onclick = () => workspace.reopen(workspace.draft.decided.find((one) => keyOf(one) === key));
    const [change, verdict] = [
      element("span", { lang: "zh" }, ...changeOf(wording)),
      element("small", {}, say(wording.shape)),
    ];
    return element("li", {}, change, verdict, button({ onclick }, say("reopen")));
  }

  function drawFindings({ open, current }, categories) {
    const hadFocus = $("findings").contains(document.activeElement);
    const filled = categories.filter(({ name }) => open.some((finding) => finding.category === name));
    fill($("findings"), filled, ({ title }) =>
      element("section", {}, element("h3", {}, worded(title), element("b")), element("div", { className: "rows" })),
    );
    filled.forEach(({ name }, index) => {
      const [heading, rows] = $("findings").children[index].children;
      const findings = open.filter((finding) => finding.category === name);
      const items = findings.slice(0, MOST_ROWS).map((one) => ({ place: placeOf(one), ...wordingOf(one) }));
      setText(heading.lastChild, `${findings.length}`);
      fill(rows, findings.length > MOST_ROWS ? [...items, { more: findings.length - MOST_ROWS }] : items, findingRow);
    });
    // All the rows are one stop of Tab, and the arrow keys move among them.
    const rows = [...$("findings").querySelectorAll(".row")];
    const currentRow = rows.find((row) => row.dataset.place === placeOf(current));
    for (const row of rows) {
      [row.ariaCurrent, row.tabIndex] = [row === currentRow ? "true" : null, row === (currentRow ?? rows[0]) ? 0 : -1];
    }
    if (hadFocus) currentRow?.focus();
  }

  return () => {
    const { setup, draft } = workspace;
    for (const panel of PANELS) $(panel).hidden = !$(`show-${panel}`).checked;
    if (!$("findings").hidden) drawFindings(draft, setup?.categories ?? []);
    if ($("decisions").hidden) return;
    const rows = draft.decided.map((one) => ({ key: keyOf(one), ...wordingOfDecision(draft.text, one) }));
    fill($("decisions"), rows.length ? rows : [{}], decisionRow);
  };
}

/** Only a small screen ever hides the list. */
function showList(isShown) {
  $("show-list").ariaExpanded = `${isShown}`;
}
