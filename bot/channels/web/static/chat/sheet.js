// A sheet that slides over the conversation, and the source passage that it most often shows.

import { el, fill, iconButton } from "../common/dom.js";
import { facsimile } from "../common/facsimile.js";
import { legend, passage } from "../common/passage.js";
import { say } from "../common/words.js";

export async function openSheet(chat, title, load) {
  const opener = chat.getRootNode().activeElement;
  const covered = [...chat.children];
  const body = el("div.sheet-body", { tabindex: "0" }, el("p.quiet", {}, say("loading")));
  const closer = iconButton("close", say("close"), close);
  const sheet = el("div.sheet", { role: "dialog", "aria-label": title }, el("div.sheet-top", {}, el("h2", {}, title), closer), body);
  const shade = el("div.shade", { tabindex: "-1", onclick: (event) => event.target === shade && close(), onkeydown }, sheet);

  function close() {
    shade.remove();
    for (const element of covered) element.inert = false;
    opener?.focus();
  }

  function onkeydown(event) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  }

  for (const element of covered) element.inert = true;
  chat.append(shade);
  closer.focus({ preventScroll: true });
  fill(body, await load().catch((error) => el("p.problem", { role: "alert" }, error.message)));
}

export async function pageView(api, citation) {
  return el("div.cited", {}, el("h3", {}, citation.file), await facsimile(api, citation));
}

export async function sourceView(api, fault) {
  const { passages, corrected } = await api.call("GET", `faults/${fault}/source`);
  const cited = async ({ place, section, pieces, citation }) =>
    el("div.cited", {}, el("h3", {}, place), section && el("p.quiet", {}, section), citation?.page && (await facsimile(api, citation)), passage(pieces));
  return [
    await Promise.all(passages.map(cited)),
    legend(passages.flatMap(({ pieces }) => pieces.map((piece) => piece.kind))),
    corrected.length > 0 && el("div.cited", {}, el("h3", {}, say("not_in_source")), corrected.map((text) => el("p", {}, text))),
  ];
}
