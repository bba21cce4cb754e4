// Sending files, and following each until it answers questions.

import { CallError, SERVER } from "../common/api.js";
import { el, fill, icon } from "../common/dom.js";
import { say } from "../common/words.js";
import { admin, api, confirmed, tag, toast } from "./parts.js";

const POLL_MS = 500;
const ENDED = ["done", "failed"];
const FINISHED_SHOWN = 5;

/** `choose(document)` asks for a file that is a new version of that document. */
export async function uploader(currentDocuments, onChange) {
  const { uploads, formats, largest } = await admin("GET", "uploads");
  const megabytes = largest / 2 ** 20;
  const list = el("ul.rows.jobs", { "aria-live": "polite" });
  const rows = new Map(); // by job id
  const equipment = el("input", { maxlength: 200, placeholder: say("equipment_example") });
  const columns = el("input", { maxlength: 2000, placeholder: say("columns_example") });
  const picker = el("input.unseen", { type: "file", multiple: true, accept: formats.join(), onchange: () => sendAll(picker.files) });
  let isPolling = false;

  async function sendAll(chosen) {
    const files = [...chosen];
    picker.value = ""; // so that the same file can be chosen again
    for (const file of files) {
      const namesakes = currentDocuments().filter((each) => each.name.split("/").pop() === file.name && !each.demo);
      const earlier = namesakes.find((each) => each.uploaded) ?? namesakes[0];
      const choices = [!earlier?.uploaded && say("add_namesake"), say("replace")].filter(Boolean);
      const choice = earlier && (await confirmed(say("name_taken", earlier), say("replace_detail"), ...choices));
      if (!earlier || choice) await send(file, choice === say("replace") ? earlier.id : "");
    }
  }

  function choose({ id }) {
    const one = el("input", { type: "file", accept: formats.join(), onchange: () => send(one.files[0], id) });
    one.click();
  }

  async function send(file, replaces) {
    const row = new Row(list, file.name);
    list.firstChild.scrollIntoView({ block: "nearest" });
    try {
      if (file.size > largest) throw new Error(say("too_large", { megabytes }));
      const query = { name: file.name, equipment: equipment.value, columns: columns.value, replaces };
      const job = await post(file, query, (share) => row.sending(share));
      rows.set(job.id, row.show(job));
      poll();
    } catch (error) {
      row.show({ stage: "failed", error: error.message });
    }
  }

  async function poll() {
    if (isPolling) return;
    isPolling = true;
    try {
      while ([...rows.values()].some((row) => !ENDED.includes(row.stage))) {
        await new Promise((wake) => setTimeout(wake, POLL_MS));
        if (!list.isConnected) return;
        const open = [...rows].filter(([, row]) => !ENDED.includes(row.stage));
        const jobs = new Map((await admin("GET", "uploads")).uploads.map((job) => [job.id, job]));
        if (open.some(([id]) => jobs.get(id)?.stage === "done")) await onChange();
        for (const [id, row] of open) row.show(jobs.get(id) ?? { stage: "failed", error: say("upload_lost") });
      }
    } catch (error) {
      toast(error.message);
    } finally {
      isPolling = false;
    }
  }

  for (const job of uploads.filter((each, at) => each.stage !== "done" || at >= uploads.length - FINISHED_SHOWN)) {
    rows.set(job.id, new Row(list, job.name).show(job));
  }
  poll();

  function onDrag(event) {
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") sendAll(event.dataTransfer.files);
  }
  const zone = el(
    "label.drop",
    { ondragover: onDrag, ondragleave: onDrag, ondrop: onDrag },
    picker,
    icon("upload"),
    el("strong", {}, say("drop_files")),
    el("span.quiet", {}, say("upload_limits", { formats: formats.join(" "), megabytes })),
  );
  const options = [el("label.inline", {}, say("equipment_label"), equipment), el("label.inline", {}, say("columns_label"), columns)];
  return { element: el("section.box", {}, el("div.pairs", {}, options), zone, list), choose };
}

class Row {
  constructor(list, name) {
    this.detail = el("div.quiet");
    this.status = el("div.status");
    this.bar = el("progress", { "aria-label": name });
    list.prepend(el("li", {}, el("div.grow", {}, el("strong", {}, name), this.detail), this.status));
  }

  sending(share) {
    this.show({ stage: "sending" }).bar.value = share;
  }

  show({ stage, report, error }) {
    if (stage === this.stage) return this;
    this.stage = stage;
    this.bar.removeAttribute("value");
    const label = say(`stage.${stage}`);
    fill(this.status, ENDED.includes(stage) ? tag(stage === "done" ? "Remedy" : "Warning", label) : [label, this.bar]);
    fill(this.detail, stage === "done" ? summary(report) : error);
    return this;
  }
}

function summary({ faults, passages, change, with: having, passed_over: passedOver, remarks }) {
  const counts = { faults: say("fault_count", { count: faults }), passages: say("passage_count", { count: passages }) };
  return [
    el("p", {}, say(`change.${change}`, counts), " ", faults > 0 && say("having", having)),
    [...passedOver.map((what) => say("passed_over", { what })), ...remarks].map((text) => el("p.remark", {}, text)),
  ];
}

/** By XMLHttpRequest, as `fetch` does not tell how much has been sent. */
function post(file, query, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", new URL(`api/admin/uploads?${new URLSearchParams(query)}`, SERVER));
    request.responseType = "json";
    for (const header of Object.entries(api.headers)) request.setRequestHeader(...header);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onloadend = () =>
      request.status === 202 ? resolve(request.response) : reject(new CallError(request.status, request.response?.error));
    request.send(file);
  });
}
