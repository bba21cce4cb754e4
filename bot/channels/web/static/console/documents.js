// The documents: adding, listing and removing them.

import { el, fill, icon, iconButton } from "../common/dom.js";
import { say } from "../common/words.js";
import { admin, attempt, confirmed, empty, heading, searchBox, tag, toast } from "./parts.js";
import { uploader } from "./uploads.js";

const MOST_LISTED = 200;

export async function documentsPage() {
  const list = el("div");
  let documents = [];
  let wanted = "";

  function draw() {
    const fitting = documents.filter((each) => each.path.toLowerCase().includes(wanted));
    const unlisted = fitting.length - MOST_LISTED;
    fill(
      list,
      fitting.length ? el("ul.rows", {}, fitting.slice(0, MOST_LISTED).map(row)) : empty(say(wanted ? "no_match" : "no_documents")),
      unlisted > 0 && empty(say("more_documents", { count: unlisted })),
    );
  }

  async function reload() {
    ({ documents } = await admin("GET", "documents"));
    draw();
  }

  function row({ id, name, path, faults, passages, demo, uploaded, equipment, names }) {
    async function remove() {
      const detail = say(uploaded ? "remove_uploaded" : "remove_ingested");
      if (!(await confirmed(say("remove_document", { name }), detail, say("remove")))) return;
      await admin("DELETE", `documents/${id}`);
      toast(say("removed", { name }));
      await reload();
    }
    const origin = demo ? tag("Effect", say("demo")) : el("small.quiet", {}, uploaded ? say("uploaded") : path);
    const guessed = !equipment && names.length > 0 && el("small.quiet", {}, say("guessed_equipment", { names: names.join(say("separator")) }));
    const held = [passages ? say("passage_count", { count: passages }) : say("no_passages"), say("fault_count", { count: faults })];
    return el(
      "li",
      {},
      icon("file"),
      el("div.grow.document", {}, el("a", { href: `#documents/${id}` }, name), equipment && tag("Equipment", equipment), guessed, origin),
      el("span.quiet.held", {}, held.map((text) => el("span", {}, text))),
      !demo && iconButton("upload", say("new_version", { name }), () => uploads.choose({ id })),
      iconButton("remove", say("remove_document", { name }), (event) => attempt(event.currentTarget, remove)),
    );
  }

  const uploads = await uploader(() => documents, reload);
  await reload();
  const search = searchBox(say("find_document"), (text) => (wanted = text.trim().toLowerCase()), draw);
  return [
    heading(say("documents"), say("documents_detail")),
    uploads.element,
    el("section.box", {}, el("div.box-top", {}, el("h2", {}, say("all_documents")), search), list),
  ];
}
