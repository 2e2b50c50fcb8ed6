/** Windows and notifications. */
import { merge } from "./core.js";
import { cleanHTML } from "./sanitiser.js";

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let windows = 0;

export const instances = new Map();

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = { classes: [], window: { title: "" }, position: {} };
  #renders = Promise.resolve();
  element = null;

  constructor(options = {}) {
    super();
    const chain = [options];
    for (let type = this.constructor; type !== EventTarget; type = Object.getPrototypeOf(type)) {
      if (Object.hasOwn(type, "DEFAULT_OPTIONS")) chain.unshift(type.DEFAULT_OPTIONS);
    }
    this.options = chain.reduce(merge, { id: `app-${++windows}` });
  }

  get id() {
    return this.options.id;
  }

  get rendered() {
    return Boolean(this.element?.isConnected);
  }

  /** Does nothing to a closed window unless forced. Renders take turns. */
  render({ force = false } = {}) {
    this.#renders = this.#renders.then(async () => {
      if (!this.rendered && !force) return this;
      const result = await this._renderHTML();
      if (!this.rendered) this.#open();
      this._replaceHTML(result, this.element.querySelector(".window-content"));
      return this;
    });
    return this.#renders;
  }

  #open() {
    const { id, classes, window, position } = this.options;
    const title = game.i18n.localize(window.title);
    const close = element("button", { ariaLabel: "Close", onclick: () => this.close() }, "×");
    const header = element(
      "header",
      { className: "window-header" },
      element("h1", { className: "window-title" }, title),
      close,
    );
    const properties = { id, className: ["application", ...classes].join(" "), role: "dialog", ariaLabel: title };
    this.element = element("div", properties, header, element("section", { className: "window-content" }));
    // Out of the way of the tokens, which the tests click.
    this.element.style.cssText = `width: ${position.width}px; top: 8px; right: 324px`;
    document.getElementById(id)?.remove();
    document.body.append(this.element);
    instances.set(id, this);
  }

  async close() {
    await this.#renders;
    this.element?.remove();
    if (instances.get(this.id) === this) instances.delete(this.id);
    this.dispatchEvent(new Event("close"));
    return this;
  }
}

/** A notification's text is taken as HTML. */
function notify(className, message) {
  const item = element("li", { className, innerHTML: cleanHTML(message) });
  standIn.notices.push(item.textContent);
  document.getElementById("notifications").replaceChildren(item);
}

export const notifications = {
  info: (message) => notify("info", message),
  warn: (message) => notify("warning", message),
};
