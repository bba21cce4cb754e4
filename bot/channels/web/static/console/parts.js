// What several of the console's pages use.

import { Api } from "../common/api.js";
import { button, el, fill, icon, whenTypingPauses } from "../common/dom.js";
import { language, say } from "../common/words.js";

const TOAST_SECONDS = 6;

export const api = new Api();

export function admin(method, path, body) {
  return api.call(method, `admin/${path}`, body);
}

export function number(value) {
  return value.toLocaleString(language);
}

export function heading(title, detail, ...controls) {
  return el("div.heading", {}, el("div", {}, el("h1", {}, title), detail && el("p.quiet", {}, detail)), controls);
}

export function empty(text) {
  return el("p.empty", {}, text);
}

export function tag(kind, text) {
  return el("span.tag", { "data-kind": kind }, text);
}

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const view = document.body.appendChild(el("p.toast", { role: "alert" }, text));
  setTimeout(() => view.remove(), TOAST_SECONDS * 1000);
}

/** Runs `work` with the control disabled. If it fails, the reason is shown and the page stays as it was. */
export async function attempt(control, work) {
  control.disabled = true;
  try {
    await work();
  } catch (error) {
    toast(error.message);
  } finally {
    control.disabled = false;
  }
}

export function action(style, work, ...children) {
  const view = button(style, () => attempt(view, work), ...children);
  return view;
}

/** `show(await find(text))` as people type, and never for text that has since changed. */
export function searchBox(label, find, show, value = "") {
  const search = whenTypingPauses(async (isOvertaken) => {
    try {
      const found = await find(input.value);
      if (!isOvertaken()) show(found);
    } catch (error) {
      toast(error.message);
    }
  });
  const input = el("input", { type: "search", maxlength: 60, placeholder: label, "aria-label": label, oninput: search, value });
  return el("div.search", {}, icon("search"), input);
}

/** Resolves to whatever `content(finish)` finishes with, or to nothing if it is cancelled. One that asks nothing is closed. */
export function dialog(title, content, ...choices) {
  return new Promise((resolve) => {
    const finish = (result) => {
      resolve(result);
      view.close();
    };
    const onclose = () => {
      resolve();
      view.remove();
    };
    const view = document.body.appendChild(el("dialog", { "aria-label": title, onclose }));
    const buttons = choices.map((choice) => button("primary", () => finish(choice), choice));
    const leave = button("small", () => finish(), say(content.length || choices.length ? "cancel" : "close"));
    fill(view, el("h2", {}, title), content(finish), el("div.buttons", {}, leave, buttons));
    view.showModal();
  });
}

export function confirmed(title, detail, ...verbs) {
  return dialog(title, () => el("p", {}, detail), ...verbs);
}
