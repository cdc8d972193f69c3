// What is checked, and how strictly.

import { say, worded } from "../state/language.js";
import { $, element, fill, fillSelect } from "./dom.js";

export function optionsView(workspace) {
  for (const name of ["origin", "threshold"]) {
    $(name).addEventListener("change", () => workspace.changeSettings({ [name]: $(name).value }));
  }
  $("format").addEventListener("change", () => workspace.setFormat($("format").value));

  function toggle({ name, label, members, className }) {
    const onchange = ({ target }) => workspace.switchCategories(members, target.checked);
    return element("label", { className }, element("input", { type: "checkbox", name, onchange }), label);
  }

  return () => {
    const { setup, settings, draft } = workspace;
    if (!setup) return;
    const named = (names) => names.map((name) => [name, say(name)]);
    const [cautious, ...looser] = named(setup.thresholds);
    const formats = setup.formats.map(({ suffix, name }) => [suffix, say(name)]);
    fillSelect($("origin"), named(setup.origins), settings.values.origin || setup.origin);
    fillSelect($("threshold"), [cautious, ["", say("standard")], ...looser], settings.values.threshold);
    fillSelect($("format"), [["", say("automatic")], ...formats], draft.suffix);
    $("format").parentElement.hidden = Boolean(draft.file);
    const switches = switchesOf(setup.categories);
    const on = new Set(setup.categories.filter((category) => settings.isOn(category)).map(({ name }) => name));
    fill($("switches"), switches, toggle);
    $("switches")
      .querySelectorAll("input")
      .forEach((box, index) => {
        const { members } = switches[index];
        box.checked = members.every((name) => on.has(name));
        box.indeterminate = !box.checked && members.some((name) => on.has(name));
      });
  };
}

/** One switch sets all the categories for publishers, which stand under it. The user's own rules always fire. */
function switchesOf(categories) {
  const single = ({ name, title }, className = "") => ({ name, label: worded(title), members: [name], className });
  const of = (group) => categories.filter((category) => category.group === group && category.name !== "rule");
  const members = of("publishing").map(({ name }) => name);
  return [
    ...(members.length ? [{ name: "publishing", label: say("publishing"), members, className: "" }] : []),
    ...of("publishing").map((category) => single(category, "member")),
    ...[...of("default"), ...of("all")].map((category) => single(category)),
  ];
}
