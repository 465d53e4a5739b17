/** A box that shows what changes from one text to another, and never an answer for two others. */

import { call, Latest } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { errorNotice } from "../../shared/notices.js";
import { API } from "../../shared/site.js";
import { diffView } from "../changes-view.js";

export class Comparison {
  #box;
  #comparing = new Latest();
  /** The two texts that are shown, or on their way. @type {string[]} */
  #compared = [];

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
  }

  /** @param {string} text */
  say(text) {
    this.#comparing.cancel();
    this.#compared = [];
    fill(this.#box, text && h("p", {}, text));
  }

  /**
   * @param {string} old
   * @param {string} now
   * @param {number} wait
   */
  show(old, now, wait) {
    if (old === now) return this.say("Nothing yet.");
    if (old === this.#compared[0] && now === this.#compared[1]) return;
    this.say("Comparing…");
    this.#compared = [old, now];
    this.#comparing.run(
      () => call(API, "v1/diff", { json: { old, new: now } }),
      (diff) => fill(this.#box, diffView(diff)),
      (error) =>
        fill(
          this.#box,
          errorNotice(error, () => (this.say(""), this.show(old, now, 0))),
        ),
      wait,
    );
  }
}
