/** The self-test's window. Opening it runs the test, and closing it stops the test. */
import { reporting } from "../refusal.js";
import { t } from "../text.js";
import { button, div, footer, h, note } from "../ui/elements.js";
import { TussleWindow } from "../ui/window.js";
import { reportOf, summaryOf } from "./report.js";
import { CHECKS, isSelfTestRunning, runSelfTest } from "./run.js";
import { WINDOW_ID } from "./stage.js";

/** The latest run. Foundry makes a new window for each press of the menu's button, and that one shows the same run. */
let run = { stop: new AbortController(), results: /** @type {import("./run.js").Result[]} */ ([]) };

/** @type {SelfTestWindow | undefined} */
let shown;

export class SelfTestWindow extends TussleWindow {
  static DEFAULT_OPTIONS = { id: WINDOW_ID, window: { title: "TUSSLE.SelfTest.name" }, position: { width: 560 } };

  build() {
    if (shown !== this) {
      shown = this;
      this.addEventListener("close", () => run.stop.abort());
      start();
    }
    const { results, stop } = run;
    const done = results.length === CHECKS.length;
    const progress = t("SelfTest.running", { number: results.length + 1, total: CHECKS.length });
    const finding = h("p", { className: "tussle-finding", role: "status" }, done ? summaryOf(results) : progress);
    if (done && results.every(({ status }) => status === "passed")) finding.dataset.finding = "connected";
    const download = () => foundry.utils.saveDataToFile(reportOf(results), "text/plain", "tussle-self-test.txt");
    const buttons = done
      ? [button(t("SelfTest.download"), download), button(t("SelfTest.again"), start)]
      : button(t("SelfTest.stop"), () => stop.abort());
    const list = h("ul", { className: "tussle-checks tussle-scroll" }, (done ? worstFirst(results) : results).map(row));
    return div("standard-form", finding, list, note(t(done ? "SelfTest.report" : "SelfTest.intro")), footer(buttons));
  }
}

function start() {
  if (isSelfTestRunning()) return;
  run = { stop: new AbortController(), results: [] };
  const onResult = (/** @type {import("./run.js").Result} */ result) => {
    run.results.push(result);
    shown?.render();
  };
  reporting(() => runSelfTest(run.stop, onResult).finally(() => run.results.length || shown?.close()));
}

/** @param {import("./run.js").Result[]} results */
function worstFirst(results) {
  return ["failed", "warning", "skipped", "passed"].flatMap((worst) =>
    results.filter(({ status }) => status === worst),
  );
}

/** @param {import("./run.js").Result} result */
function row({ name, status, details, onScreen }) {
  const notes = [...details, onScreen].map((text) => text && note(text));
  const mark = h("strong", { className: `tussle-${status}` }, t(`SelfTest.Status.${status}`));
  return h("li", {}, mark, h("div", {}, t(`SelfTest.Check.${name}`), notes));
}
