// A reply's lines and buttons, as a card.

import { button, el, fill, icon, iconButton } from "../common/dom.js";
import { say } from "../common/words.js";

const HUES = ["Fault", "Cause", "Remedy", "Symptom", "Check", "Code", "Part", "Effect", "Equipment"];
// These speak of the last reply or step. Any other names its target, and means the same after the talk has moved on.
const FLEETING = /^(none|more|fixed|not_this|skip|paper|like_paper):|:$/;
const CELL_BREAK = " | ";
const LABELLED = /^([^:：\d]{1,12})(?:：|: )(.+)$/;

export function replyView(reply, actions) {
  const unplaced = new Map(reply.buttons.map((each) => [each.id, each]));
  const isAnswer = reply.status === "answer" && reply.lines.some(isSource);
  const card = el("div.card", { "data-status": reply.status, lang: reply.language });
  const hues = new Map(); // of span labels
  let holder = card; // of the details that follow

  for (const [at, line] of reply.lines.entries()) {
    const choice = choiceOn(line, unplaced, reply);
    if (line.style === "quote") {
      quote(card, line, hues);
      holder = card;
    } else if (line.spans?.length && line.style !== "warning") {
      holder = card.appendChild(el(`div.${line.style}.spanned`, {}, spanned(line, hues)));
    } else if (choice) {
      unplaced.delete(choice.id);
      holder = choiceText(line, reply);
      const source = [line, reply.lines[at + 1]].find((each) => each && (each === line || each.style === "detail") && opens(each));
      const cite = source && iconButton("file", say("source_of", choice), () => actions.cite(source));
      card.append(el("div.option", {}, button("choice", () => actions.press(choice), holder, icon("next")), cite));
    } else if (line.style === "detail") {
      holder.append(el("span.detail", {}, labelled(line.text, reply)));
    } else {
      const view = card.appendChild(lineView(line, reply, actions));
      holder = line.style === "item" ? view : card;
    }
  }
  if (isAnswer && reply.faults.length) {
    [...card.querySelectorAll(".source")].pop().append(button("link.explain", actions.explain, icon("graph"), say("why")));
  }
  const chip = (each) => button(FLEETING.test(each.id) ? "chip.fleeting" : "chip", () => actions.press(each), each.title);
  return el("div.reply", {}, card, unplaced.size > 0 && el("div.chips", {}, [...unplaced.values()].map(chip)));
}

/** The button that this line of a list stands for. The line is then drawn as that button, and not said twice. */
function choiceOn(line, buttons, reply) {
  if (line.style !== "text" && line.style !== "item") return undefined;
  const isNumbered = ({ id, title }) => id.startsWith("narrow:") && line.text.replace(/^\d+\. /, "") === title;
  // A passage's line names no fault, but it has the number of its button.
  const { id } = reply.buttons[/^(\d+)\. /.exec(line.text)?.[1] - 1] ?? {};
  const shown = line.fault ? `show:${line.fault}` : id?.startsWith("show:") && id;
  return buttons.get(shown) ?? [...buttons.values()].find(isNumbered);
}

function lineView(line, reply, actions) {
  switch (line.style) {
    case "title":
      return el("h2.title", {}, attributed(line.text, reply));
    case "label":
      return el("p.label", {}, line.text.replace(/[:：]$/, ""));
    case "item":
      return itemView(line.text, reply);
    case "warning":
      return el("p.warning", {}, icon("warning"), el("span", {}, el("span.unseen", {}, say("Warning")), line.spans ? spanned(line, new Map()) : attributed(line.text, reply)));
    case "source":
      return el("p.source", {}, opens(line) ? citation(line, line === reply.lines.find(isSource), actions) : el("span.note", {}, line.text));
    case "text":
      return el("p.text", {}, reply.faults.length ? labelled(line.text, reply) : line.text);
    default:
      return el("p.note", {}, line.text);
  }
}

/** Rows that follow each other share a table. */
function quote(card, line, hues) {
  const parts = spanned(line, hues);
  if (!line.text.includes(CELL_BREAK)) return card.append(el("blockquote.quote", {}, parts));
  const cells = [el("td")];
  for (const part of parts) {
    const [first, ...others] = (part.textContent ?? part).split(CELL_BREAK).map((text) => (part.cloneNode ? fill(part.cloneNode(), text) : text));
    cells.at(-1).append(first);
    cells.push(...others.map((each) => el("td", {}, each)));
  }
  // A row whose first cell is empty begins with a bare stroke.
  if (line.text.startsWith("| ") && cells[0].firstChild.data?.startsWith("| ")) {
    cells[0].firstChild.deleteData(0, 2);
    cells.unshift(el("td"));
  }
  if (!card.lastChild?.matches(".rows")) card.append(el("div.rows", { tabindex: "0" }, el("table")));
  card.lastChild.firstChild.append(el("tr", {}, cells));
}

function opens(line) {
  return Boolean(line.fault || line.citation?.page);
}

function isSource(line) {
  return line.style === "source";
}

function citation(line, isFirst, actions) {
  const [, label, place] = LABELLED.exec(line.text) ?? [];
  // The icon says "source" already, and a phone has no room to say it twice.
  const words = label && isFirst ? [el("span.unseen", {}, line.text.slice(0, -place.length)), place] : line.text;
  return button("link", () => actions.cite(line), icon("file"), el("span", {}, words));
}

/** A cause with its fix beneath it. The fault's own fields say where one ends, since either may hold an arrow. */
function itemView(text, reply) {
  const [fault] = reply.faults;
  const fix = (words) => el("span.fix", {}, icon("fix"), el("span", {}, el("span.unseen", {}, say("Remedy")), attributed(words, reply)));
  const causes = (fault?.causes ?? []).filter((each) => text.startsWith(each.text));
  const [cause] = causes.sort((one, other) => other.text.length - one.text.length);
  if (fault?.remedies.includes(text)) return el("div.item.remedy", {}, fix(text));
  if (!cause) return el("div.item", {}, attributed(text, reply));
  const arrow = cause.remedies.length ? text.indexOf(" → ", cause.text.length) : -1;
  const name = el("strong", {}, attributed(arrow < 0 ? text : text.slice(0, arrow), reply));
  return el("div.item.cause", {}, name, arrow >= 0 && fix(text.slice(arrow + " → ".length)));
}

function choiceText(line, reply) {
  const file = reply.faults.find((fault) => fault.id === line.fault)?.source.file ?? "";
  const dash = line.text.lastIndexOf(` — ${file}`);
  if (dash < 0) return el("span", {}, el("strong", {}, line.text));
  return el("span", {}, el("strong", {}, line.text.slice(0, dash)), el("span.detail", {}, line.text.slice(dash + " — ".length)));
}

function labelled(text, reply) {
  const [, label, rest] = LABELLED.exec(text) ?? [];
  return label ? [el("span.lead", {}, label), " ", attributed(rest, reply)] : attributed(text, reply);
}

function attributed(text, reply) {
  const isCorrected = reply.faults[0]?.corrected?.some((words) => text.includes(words));
  return [text, isCorrected && [" ", el("span.tag", { "data-kind": "Fault" }, say("corrected"))]];
}

/** Labels take the colours in turn, so two share one only when a reply has more labels than there are colours. */
function spanned({ text, spans = [] }, hues) {
  const points = [...text];
  const parts = [];
  let done = 0;
  for (const { start, end, label } of [...spans].sort((one, other) => one.start - other.start)) {
    if (start < done) continue;
    if (!hues.has(label)) hues.set(label, HUES[hues.size % HUES.length]);
    const words = points.slice(start, end).join("");
    const mark = label === "answer" ? el("mark.answer", {}, words) : el("mark", { "data-kind": hues.get(label), title: label }, words);
    parts.push(points.slice(done, start).join(""), mark);
    done = end;
  }
  return [...parts, points.slice(done).join("")];
}
