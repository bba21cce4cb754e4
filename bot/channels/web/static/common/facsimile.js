// A PDF's page as a picture, with the quotation marked. It is drawn on a canvas: an <img> could not send the token,
// and a host page's security policy may forbid blob: addresses.

import { el, fill, iconButton } from "./dom.js";
import { say } from "./words.js";

const ZOOMS = [1, 2, 3, 4];
const SHADE = "#ffd60a66";

/** Resolves once the cited page is shown, or the reason why it cannot be. */
export async function facsimile(api, { document: id, page: cited, quoted = "" }) {
  const canvas = el("canvas", { role: "img", ondblclick: (event) => zoomTo(zoom > 1 ? 1 : 2.5, event) });
  const frame = el("div.frame", { tabindex: "0", role: "group", "aria-label": say("page_picture"), onkeydown }, canvas);
  const status = el("span.quiet", { "aria-live": "polite" });
  const problem = el("p.problem", { role: "alert", hidden: true });
  const back = iconButton("back", say("previous_page"), () => show(shown - 1));
  const next = iconButton("next", say("next_page"), () => show(shown + 1));
  const smaller = iconButton("minus", say("zoom_out"), () => zoomTo(ZOOMS.findLast((step) => step < zoom) ?? 1));
  const larger = iconButton("plus", say("zoom_in"), () => zoomTo(ZOOMS.find((step) => step > zoom) ?? zoom));
  const view = el("div.facsimile", {}, el("div.turner", {}, back, status, next, smaller, larger), problem, frame);
  let [shown, total, zoom, latest, spot] = [0, 0, 1, 0, [0, 0]];

  async function show(number) {
    if (total && (number < 1 || number > total)) return;
    const call = ++latest;
    const path = `documents/${id}/pages/${number}`;
    view.setAttribute("aria-busy", "true");
    try {
      const [picture, { pages, marks }] = await Promise.all([
        api.picture(path),
        api.call("POST", `${path}/marks`, { quoted: number === cited ? quoted : "" }),
      ]);
      if (call !== latest) return;
      total = pages;
      paint(picture, marks);
      problem.hidden = true;
    } catch (error) {
      if (call !== latest) return;
      fill(problem, error.message).hidden = false;
    }
    // A page that failed still counts as the present one, so that the next can be reached.
    shown = number;
    frame.hidden = !problem.hidden;
    view.firstChild.hidden = !total;
    view.removeAttribute("aria-busy");
    canvas.ariaLabel = status.textContent = say("page_of", { page: shown, total });
    // Not `disabled`, which would drop the keyboard's focus.
    [back.ariaDisabled, next.ariaDisabled] = [shown <= 1, shown >= total];
    reveal();
  }

  function paint(picture, marks) {
    const { width, height } = Object.assign(canvas, { width: picture.width, height: picture.height });
    const pen = canvas.getContext("2d");
    pen.drawImage(picture, 0, 0);
    picture.close();
    Object.assign(pen, { fillStyle: SHADE, globalCompositeOperation: "multiply" });
    for (const [left, top, right, bottom] of marks) pen.rect(left * width - 3, top * height - 2, (right - left) * width + 6, (bottom - top) * height + 4);
    pen.fill();
    spot = [0, 1].map((side) => (marks.length ? Math.min(...marks.map((box) => box[side])) : 0));
  }

  function reveal() {
    frame.scrollTo(spot[0] * canvas.clientWidth - 12, spot[1] * canvas.clientHeight - frame.clientHeight / 4);
  }

  /** The point given stays where it is. Without one, the quotation stays in sight. */
  function zoomTo(wanted, point) {
    const before = canvas.getBoundingClientRect();
    const earlier = zoom;
    zoom = Math.min(Math.max(wanted, 1), ZOOMS.at(-1));
    canvas.style.width = `${zoom * 100}%`;
    const growth = zoom / earlier - 1;
    if (point) frame.scrollBy((point.clientX - before.left) * growth, (point.clientY - before.top) * growth);
    else reveal();
  }

  function onkeydown({ key }) {
    if (zoom === 1 && (key === "ArrowLeft" || key === "ArrowRight")) show(shown + (key === "ArrowLeft" ? -1 : 1));
  }

  let spread = 0; // between two fingers
  function pinch(event) {
    if (event.touches.length !== 2) return;
    event.preventDefault();
    const [one, other] = event.touches;
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const middle = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
    if (event.type === "touchmove" && spread) zoomTo((zoom * now) / spread, middle);
    spread = now;
  }
  for (const type of ["touchstart", "touchmove"]) frame.addEventListener(type, pinch, { passive: false });

  await show(cited);
  // It has no size, and so cannot scroll, until it is put in the page.
  const placed = new ResizeObserver(() => frame.clientHeight && (placed.disconnect(), reveal()));
  placed.observe(frame);
  return view;
}
