// Calls to the server that these scripts came from.

import { el } from "./dom.js";
import { language, say } from "./words.js";

export const SERVER = new URL("../..", import.meta.url);

export class CallError extends Error {
  /** The status is 0 when no reply came. */
  constructor(status, reason) {
    super(status === 429 ? say("too_fast") : reason || say("unreachable"));
    this.status = status;
  }
}

export class Api {
  constructor(token) {
    this.token = token;
  }

  get headers() {
    return { "Accept-Language": language, ...(this.token && { Authorization: `Bearer ${this.token}` }) };
  }

  picture(path) {
    return this.call("GET", path, undefined, async (response) => createImageBitmap(await response.blob()));
  }

  async call(method, path, body, read = (response) => response.json()) {
    let response, data;
    try {
      response = await fetch(new URL(`api/${path}`, SERVER), {
        method,
        headers: { ...this.headers, ...(body && { "Content-Type": "application/json" }) },
        body: body && JSON.stringify(body),
        credentials: "same-origin",
      });
      data = await (response.ok ? read(response) : response.json());
    } catch {
      throw new CallError(response?.status ?? 0);
    }
    if (!response.ok) throw new CallError(response.status, data.error);
    return data;
  }
}

export function tokenForm(label, accept) {
  const input = el("input", { type: "password", required: true, pattern: " *[!-~][ -~]*", autocomplete: "current-password" });
  function onsubmit(event) {
    event.preventDefault();
    accept(input.value.trim());
  }
  return el("form.token", { onsubmit }, el("label", {}, label, input), el("button.primary", {}, say("continue")));
}
