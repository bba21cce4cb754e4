// One document's faults, each beside its source, to be corrected, rejected or merged.

import { button, el, fill, icon } from "../common/dom.js";
import { facsimile } from "../common/facsimile.js";
import { passage } from "../common/passage.js";
import { say } from "../common/words.js";
import { editor, factsView } from "./facts.js";
import { action, admin, api, dialog, empty, heading, searchBox, tag, toast } from "./parts.js";

const MOST_TARGETS = 8;

/** A search that is a fault's id finds that fault alone. */
export async function reviewPage(documentId, only = "") {
  const find = (search, offset = 0) =>
    admin("GET", `documents/${documentId}/faults?${new URLSearchParams({ search, offset })}`).then((page) => ({ ...page, search, offset }));
  const list = el("div.reviewed");

  function draw({ document: { faults: held }, faults, total, page_size: size, search, offset }) {
    const redraws = new Map(); // by fault id
    // A merge also changes the card of the fault that is kept.
    const refresh = (...ids) => Promise.all(ids.filter((id) => redraws.has(id)).map(async (id) => redraws.get(id)((await find(id)).faults[0])));
    function card(reviewed) {
      const { element, redraw } = faultCard(reviewed, refresh);
      redraws.set(reviewed.fault.id, redraw);
      return element;
    }
    function turn(label, to) {
      const view = action("small", async () => draw(await find(search, to)) || scrollTo(0, 0), label);
      view.disabled = to < 0 || to >= total;
      return view;
    }
    const range = el("span.quiet", {}, say("range", { first: offset + 1, last: offset + faults.length, total }));
    fill(
      list,
      faults.length ? faults.map(card) : empty(say(held ? "no_match" : "no_faults")),
      total > size && el("div.pager", {}, turn(say("previous"), offset - size), range, turn(say("next"), offset + size)),
    );
  }

  const first = await find(only);
  draw(first);
  const [href, label] = only ? [`#documents/${documentId}`, say("all_faults")] : ["#documents", say("all_documents")];
  return [
    el("a.back", { href }, icon("back"), label),
    heading(first.document.name, say("review_detail"), first.document.faults > 0 && searchBox(say("find_fault"), find, draw)),
    list,
  ];
}

function faultCard(reviewed, refresh) {
  const card = el("article.box.fault", { tabindex: "-1" });
  const { id } = reviewed.fault;

  async function change(method, verb, body, other) {
    await admin(method, `faults/${id}/${verb}`, body);
    await refresh(id, other);
    card.focus({ preventScroll: true });
    toast(say("saved"));
  }

  function draw(shown, isEditing = false) {
    const { fault, place, citation, corrections, merged } = shown;
    const isHidden = corrections.some((made) => made.action !== "correct");
    const undo = (made) => action("small", () => change("DELETE", made.action, undefined, made.into), icon("undo"), say(`undo.${made.action}`));
    async function merge() {
      const into = await chooseTarget(fault);
      if (into) await change("PUT", "merge", { into }, into);
    }
    const controls = [
      corrections.map(undo),
      !isHidden && [
        button("small", () => draw(shown, true), icon("edit"), say("correct")),
        action("small", merge, icon("merge"), say("merge")),
        action("small", () => change("PUT", "reject"), icon("close"), say("reject")),
      ],
    ];
    const facts = isEditing ? editor(fault, (edited) => change("PUT", "correct", edited), () => draw(shown)) : factsView(fault);
    async function showPage() {
      const picture = await facsimile(api, citation);
      dialog(citation.file, () => picture);
    }
    const source = el("p.quiet", {}, icon("file"), place, citation?.page && action("small", showPage, say("see_page")));
    card.classList.toggle("set-aside", isHidden);
    fill(
      card,
      el("div.box-top", {}, el("h2", {}, fault.name, corrections.map((made) => [" ", madeTag(made)])), !isEditing && el("div.buttons", {}, controls)),
      merged.length > 0 && el("p.quiet", {}, say("holds_merged", { titles: merged.join(say("separator")) })),
      el("div.beside", {}, facts, el("div.original", {}, source, passage(shown.passage))),
    );
    if (isEditing) facts.elements[0].focus();
  }

  draw(reviewed);
  return { element: card, redraw: draw };
}

export function madeTag({ action: made, into_title: title }) {
  return tag({ correct: "Fault", reject: "Warning", merge: "Symptom" }[made], say(`made.${made}`, { title }));
}

function chooseTarget(fault) {
  const find = (text) => api.call("POST", "suggestions", { text, limit: MOST_TARGETS });
  return dialog(say("merge_title", fault), (finish) => {
    const list = el("div.targets", { "aria-live": "polite" });
    function show({ suggestions }) {
      const others = suggestions.filter((each) => each.fault !== fault.id);
      const target = (each) => button("target", () => finish(each.fault), el("strong", {}, each.title), el("small.quiet", {}, each.place));
      fill(list, others.length ? others.map(target) : empty(say("no_other_fault")));
    }
    const likely = fault.name.slice(0, 60);
    find(likely).then(show, (error) => toast(error.message));
    return [el("p.quiet", {}, say("merge_detail")), searchBox(say("find_fault"), find, show, likely), list];
  });
}
