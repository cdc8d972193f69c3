// Positions of the text on the screen. They are measured on the copy of it that holds the underlines.

import { $ } from "./dom.js";

const REVEAL_MARGIN = 48;

export function revealPosition(position) {
  const [{ top, bottom }, view] = [rectangleAt(position), $("scroller").getBoundingClientRect()];
  const margin = Math.min(REVEAL_MARGIN, view.height / 4);
  if (top < view.top + margin) $("scroller").scrollTop += top - view.top - margin;
  else if (bottom > view.bottom - margin) $("scroller").scrollTop += bottom - view.bottom + margin;
}

export function scrollToTop(position) {
  const scroller = $("scroller");
  scroller.scrollTop =
    position && scroller.scrollTop + rectangleAt(position).top - scroller.getBoundingClientRect().top;
}

/** A position, unlike a distance in pixels, still means the same place in a window of another width. */
export function firstInView() {
  const { top } = $("scroller").getBoundingClientRect();
  let start = 0;
  for (const line of $("underlines").children) {
    const [box, { length }] = [line.getBoundingClientRect(), line.textContent];
    if (box.bottom > top) return start + Math.round((length * Math.max(top - box.top, 0)) / box.height);
    start += length + 1;
  }
  return 0;
}

function rectangleAt(position) {
  let line = $("underlines").firstChild;
  for (; line.nextSibling && position > line.textContent.length; line = line.nextSibling) {
    position -= line.textContent.length + 1;
  }
  const [walker, range] = [document.createTreeWalker(line, NodeFilter.SHOW_TEXT), document.createRange()];
  for (let node; (node = walker.nextNode()); position -= node.length) {
    range.setStart(node, Math.min(position, node.length - 1));
    range.setEnd(node, range.startOffset + 1);
    if (position < node.length) break;
  }
  return (range.collapsed ? line : range).getBoundingClientRect();
}
