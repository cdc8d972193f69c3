// Building the page. The user's text only ever enters it as text nodes.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (properties, ...children) => element("button", { type: "button", ...properties }, ...children);

/** Screen readers read a live region again whenever it is written to. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** A disabled button would lose the focus, so it is only marked as such, and its clicks are dropped. */
export function enable(node, isEnabled) {
  node.ariaDisabled = isEnabled ? null : "true";
}

const signatures = new WeakMap();

/** Give `parent` a child for each of `items`, which are plain data. An unchanged one keeps its node, focus and click. */
export function fill(parent, items, build) {
  const unused = new Map();
  for (const node of parent.children) {
    const signature = signatures.get(node);
    if (!unused.has(signature)) unused.set(signature, []);
    unused.get(signature).push(node);
  }
  for (const nodes of unused.values()) nodes.reverse();
  const wanted = items.map((item) => {
    const signature = document.documentElement.lang + JSON.stringify(item);
    const node = unused.get(signature)?.pop() ?? build(item);
    signatures.set(node, signature);
    return node;
  });
  for (const nodes of unused.values()) for (const node of nodes) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

export function fillSelect(select, choices, value) {
  fill(select, choices, ([value, textContent]) => element("option", { value, textContent }));
  if (select.value !== value) select.value = value;
}

export function download(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Call `take` with the file that the user picks, even if it is the same as last time. */
export function onFile(input, take) {
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  });
}
