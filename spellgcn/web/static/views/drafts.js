// Starting, finding and deleting drafts.

import { say } from "../state/language.js";
import { $, button, element, fill } from "./dom.js";

const EXAMPLE =
  "各位同事：\n\n今天天汽很好，我们下午3点在 Room 204 开会，请大家准时参家。" +
  "上次会议提出的建意已经得到了公司的支特，具体方案会在会后发到各位的的邮箱。\n\n如有问提，请及时和我联糸。";
const TITLE_LENGTH = 40;

export function draftsView(workspace) {
  const start = (content) => workspace.onShelf((shelf) => shelf.start(content));
  $("example").addEventListener("click", () => start({ text: EXAMPLE }));
  $("new").addEventListener("click", () => {
    start();
    $("input").focus();
  });
  $("drafts").addEventListener("click", () => {
    $("drafts-dialog").showModal();
    workspace.changed();
  });
  $("clear").addEventListener("click", () => confirm(say("confirmClear")) && workspace.clear());

  function row({ id, file, title, savedAt, isShown }) {
    const show = () => {
      $("drafts-dialog").close();
      workspace.onShelf((shelf) => shelf.show(id));
    };
    const remove = () =>
      confirm(say("confirmDelete", title)) && workspace.onShelf((shelf) => shelf.remove({ id, file }));
    const time = element("small", {}, new Date(savedAt).toLocaleString(document.documentElement.lang));
    const opener = button({ onclick: show, ariaCurrent: isShown ? "true" : null }, element("span", {}, title), time);
    return element("li", {}, opener, button({ onclick: remove }, say("delete")));
  }

  return () => {
    const rows = ($("drafts-dialog").open ? workspace.shelf.records : []).map(({ id, file, text, savedAt }) => {
      const title = file?.name ?? text.trim().slice(0, TITLE_LENGTH);
      return { id, file, title, savedAt, isShown: id === workspace.draft.id };
    });
    fill($("draft-list"), rows, row);
  };
}
