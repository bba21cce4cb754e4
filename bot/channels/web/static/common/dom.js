// Building elements. Strings only ever become text nodes, so nothing from a document or a user is read as markup.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  send: "M12 19V5M5.5 11.5 12 5l6.5 6.5",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  chat: "M5 4h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2h-7l-5 4v-4H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM8 9h8M8 12.5h5",
  file: "M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5M9 13h6M9 17h4",
  graph: "M9.5 3h5v5h-5zM3 16h5v5H3zM16 16h5v5h-5zM12 8v4M5.5 16v-4h13v4",
  fix: "M5 12.5 10 17.5 19 7",
  warning: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  next: "m9 6 6 6-6 6",
  back: "m15 6-6 6 6 6",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM20 20l-4-4",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3",
  chart: "M4 20V4M4 20h16M9 16v-5M13.5 16V7M18 16v-3",
  edit: "M4 20h4L19.5 8.5l-4-4L4 16zM13.5 6.5l4 4",
  merge: "M6 4v3c0 4 6 4 6 8v5M18 4v3c0 4-6 4-6 8",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  remove: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
};

/** `el("button.primary", {onclick, type: "button"}, "text", child)`. Empty children and attributes are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

export function button(style, onclick, ...children) {
  return el(`button.${style}`, { type: "button", onclick }, ...children);
}

export function iconButton(name, label, onclick) {
  return el("button.plain.square", { type: "button", onclick, "aria-label": label, title: label }, icon(name));
}

export function logo() {
  return el("img.logo", { src: new URL("../logo.svg", import.meta.url), alt: "" });
}

/** Light or dark as the device is, unless `fixed` names one. */
export function followTheme(root, fixed) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => (root.dataset.theme = fixed || (dark.matches ? "dark" : "light"));
  dark.addEventListener("change", apply);
  apply();
}

/** Calls `work` once typing pauses. Its argument tells whether a newer call has overtaken it. */
export function whenTypingPauses(work) {
  let latest = 0;
  return () => {
    const call = ++latest;
    setTimeout(() => call === latest && work(() => call !== latest), 150);
  };
}
