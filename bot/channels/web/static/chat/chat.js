// The chat: its header, the conversation, and sending.

import { SERVER, tokenForm } from "../common/api.js";
import { button, el, fill, icon, iconButton, logo } from "../common/dom.js";
import { onDevice } from "../common/storage.js";
import { language, languageButton, say } from "../common/words.js";
import { Composer } from "./composer.js";
import { replyView } from "./reply.js";
import { openSheet, pageView, sourceView } from "./sheet.js";
import { Transcript } from "./transcript.js";
import { whyView } from "./why.js";

const EXAMPLES = 3;
const HAN = /\p{Script=Han}/u;

export class Chat {
  /** Only the bubble has a `close`. */
  constructor(api, { close } = {}) {
    Object.assign(this, { api, close, transcript: new Transcript(), waitingFor: null, isDrawn: false });
    this.element = el(close ? "div.chat" : "main.chat");
  }

  show() {
    if (!this.isDrawn) this.draw();
    this.scrollToLast();
    // On a phone, focus in the box would raise the keyboard over the conversation.
    (matchMedia("(pointer: fine)").matches ? this.composer.input : this.log).focus({ preventScroll: true });
  }

  draw() {
    this.isDrawn = true;
    const redraw = () => {
      this.draw();
      this.show();
    };
    const beginAgain = () => {
      this.transcript.clear();
      this.waitingFor = null;
      redraw();
    };
    const { turns } = this.transcript;
    this.composer = new Composer(this.api, (message, said) => this.send(said, { message }), this.composer?.input.value);
    this.log = el(
      "div.log",
      { role: "log", tabindex: "0", "aria-label": say("conversation") },
      turns.length ? turns.map((turn) => this.turnView(turn)) : this.welcome(),
    );
    this.element.lang = language;
    fill(
      this.element,
      el(
        "div.bar",
        {},
        logo(),
        el("div.name", {}, el(this.close ? "h2" : "h1", {}, say("name")), el("p", {}, say("tagline"))),
        languageButton(redraw),
        iconButton("plus", say("new_conversation"), beginAgain),
        this.close && iconButton("close", say("close"), this.close),
      ),
      this.log,
      this.composer.element,
    );
  }

  welcome() {
    const examples = el("div.examples");
    const example = ({ title, question }) =>
      button("choice", () => this.send(title, { message: question }), el("span", {}, title), icon("next"));
    const isOwnLanguage = ({ question }) => HAN.test(question) === (language === "zh");
    const load = async () => {
      try {
        const { suggestions } = await this.api.call("POST", "suggestions", { text: "", limit: 12 });
        const fitting = suggestions.some(isOwnLanguage) ? suggestions.filter(isOwnLanguage) : suggestions;
        fill(examples, el("p.quiet", {}, say(fitting.length ? "try" : "no_documents")), fitting.slice(0, EXAMPLES).map(example));
      } catch (error) {
        fill(examples, this.failureView(error, load));
      }
    };
    load();
    return el(
      "div.welcome",
      {},
      el("h2", {}, say("welcome")),
      el("p", {}, say("welcome_detail")),
      examples,
      !this.close && el("a.quiet", { href: new URL("console", SERVER) }, say("manage")),
    );
  }

  turnView(turn) {
    return el("div.turn", {}, el("p.said", {}, el("span.unseen", {}, say("you_said")), turn.said), this.outcomeView(turn));
  }

  outcomeView(turn) {
    if (turn === this.waitingFor) return el("p.waiting", {}, el("span.unseen", {}, say("waiting")), el("i"), el("i"), el("i"));
    if (!turn.reply) return this.failureView(turn.error, () => this.ask(turn));
    const sheet = (title, load) => openSheet(this.element, title, load);
    return [
      turn.isAfterExpiry && el("p.quiet", {}, say("expired")),
      replyView(turn.reply, {
        press: ({ title, id }) => this.send(title, { button: id }),
        cite: ({ fault, citation }) => sheet(say("source"), () => (fault ? sourceView(this.api, fault) : pageView(this.api, citation))),
        explain: () => sheet(say("why_title"), () => whyView(this.api, turn.reply.faults[0], this.transcript.messagesBehind(turn))),
      }),
    ];
  }

  failureView(error, retry) {
    if (error?.status === 401) {
      const accept = (token) => {
        onDevice.set("token", (this.api.token = token));
        retry();
      };
      return el("div.card", {}, tokenForm(say(this.api.token ? "wrong_access_token" : "access_token"), accept));
    }
    const reason = el("p.problem", { role: "alert" }, error?.message || say("interrupted"));
    return el("div.card.failure", {}, reason, button("chip", retry, say("retry")));
  }

  /** False if the last message is still unanswered. */
  send(said, request) {
    if (this.waitingFor) return false;
    const turn = { said, request };
    if (!this.transcript.turns.length) fill(this.log);
    this.transcript.turns.push(turn);
    this.transcript.save();
    this.log.append(this.turnView(turn));
    this.ask(turn);
    return true;
  }

  /** Only the last turn is ever asked, or asked again. */
  async ask(turn) {
    const { transcript } = this;
    const post = (conversation) => this.api.call("POST", "chat", { ...turn.request, conversation });
    this.waitingFor = turn;
    this.showOutcome(turn);
    try {
      turn.reply = await post(transcript.conversation).catch((error) => {
        if (error.status !== 404 || !transcript.conversation) throw error;
        turn.isAfterExpiry = true;
        return post(null);
      });
    } catch (error) {
      turn.error = error;
    }
    if (this.waitingFor !== turn) return; // a new conversation was begun meanwhile
    this.waitingFor = null;
    transcript.conversation = turn.reply?.conversation ?? transcript.conversation;
    transcript.save();
    this.showOutcome(turn);
  }

  showOutcome(turn) {
    const view = this.log.lastElementChild;
    // The button that was pressed may be about to disappear, and the focus with it.
    if (this.log.contains(this.element.getRootNode().activeElement)) this.log.focus({ preventScroll: true });
    while (view.children.length > 1) view.lastChild.remove();
    view.append(...[this.outcomeView(turn)].flat().filter(Boolean));
    this.scrollToLast();
  }

  /** To the top of the last turn, so that a long answer is read from its causes down. */
  scrollToLast() {
    if (this.transcript.turns.length) this.log.scrollTop = this.log.lastElementChild.offsetTop - 12;
  }
}
