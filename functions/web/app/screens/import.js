import { call, get } from "../core/api.js";
import { useConversation } from "../core/conversation.js";
import { counted, money, span, UNITS } from "../core/format.js";
import { useLoad, usePolling } from "../core/hooks.js";
import { html, useEffect, useState } from "../core/view.js";
import { Button, Empty, Lines } from "../parts/basics.js";
import { Chat } from "../parts/chat.js";
import { FormButton } from "../parts/forms.js";
import { PACKAGE } from "../parts/offer-fields.js";
import { FileButton } from "../parts/pictures.js";
import { Split } from "../parts/split.js";

/**
 * @typedef {import("../core/types.js").Import} Import
 * @typedef {Import["rows"][0]} Row
 */

const FILES = ".csv,.tsv,.txt,.xlsx,.pdf,image/*";
const AT_A_TIME = 50;
/** @type {Record<string, string>} */
const ACTIONS = {
  add: "Add as new",
  update: "Update what I have",
  skip: "Skip it",
  later: "Keep for later",
};
/** @type {Record<string, string>} */
const TAGS = { add: "New", update: "Updates", skip: "Skipped", later: "Later" };

/** @param {import("../core/types.js").Screen} props */
export default function ImportScreen({ me }) {
  const conversation = useConversation("import", () => {});
  const { state, messages } = conversation.history.data ?? {};
  const path = state?.importId && `/v1/imports/${state.importId}`;
  /** @type {import("../core/hooks.js").Loading<Import | null>} */
  const loading = useLoad(async () => (path ? get(path) : null), [path, messages?.length]);
  const list = loading.data;
  const isWorking =
    list?.status === "reading" || ["queued", "running"].includes(list?.market?.status ?? "");
  usePolling(isWorking, loading.reload);
  // Once the work in the background ends, its result is asked for without a press.
  const waiting = messages?.at(-1)?.chips.find((chip) => chip.label === "Show me");
  useEffect(() => {
    if (list && !isWorking && waiting) conversation.send(waiting.label, waiting.action);
  }, [list]);

  /** @param {File} file */
  async function attach(file) {
    const form = new FormData();
    form.set("file", file);
    const { id, title } = await call("POST", "/v1/imports", form);
    conversation.send(title, { type: "choose", choice: "take", subject: id, label: title });
  }
  /** @type {(row: Row, decision: object) => Promise<void>} */
  async function decide(row, decision) {
    await call("PATCH", path, { rows: { [row.id]: decision } });
    conversation.send("I changed a row", {
      type: "choose",
      choice: "next",
      label: "I changed a row",
    });
  }
  const attaching = html`<div class="quick"><${FileButton} look="quick" accept=${FILES} send=${attach}>Attach a file or a photo<//></div>`;
  return html`
    <h1 class="unseen">Your price list</h1>
    <${Split} label="Your prices" badge=${list && counted(list.rows.length, "row")}>
      <${Chat} conversation=${conversation} name=${me.settings.advisorName} above=${attaching}>
        ${list?.result && html`<p><a class="button primary" href="#/${me.isLive ? "packages" : "interview"}">${me.isLive ? "See your packages" : "Go on to the interview"}</a></p>`}
      <//>
      ${
        !list
          ? html`<${Empty} title="Nothing yet">Each row that is read appears here, with where it came from.<//>`
          : list.result?.prices.length
            ? html`<${Standing} result=${list.result} />`
            : html`<${Rows} key=${list.id} list=${list} decide=${decide} />`
      }
    <//>`;
}

/** @param {{result: NonNullable<Import["result"]>}} props */
const Standing = ({ result: { prices, currency } }) =>
  html`<table class="small figured">
    <thead><tr><th scope="col">Service</th><th scope="col">Today</th><th scope="col">Reaches your goal</th></tr></thead>
    <tbody>
      ${prices.map(
        (one) => html`<tr>
          <td><bdi>${one.name}</bdi> ${one.fallsShort && html`<span class="tag warn">Short</span>`}</td>
          <td>${money(one.price, currency)}</td>
          <td>${money(one.floorPrice, currency)}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;

/** @param {{list: Import, decide: (row: Row, decision: object) => Promise<void>}} props */
function Rows({ list, decide }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const isOpen = !["reading", "done"].includes(list.status);
  const fields = [
    ...[PACKAGE.name, PACKAGE.price, PACKAGE.per, PACKAGE.hours, PACKAGE.directCost].map((one) => ({
      ...one,
      isRequired: false,
    })),
    { name: "segmentId", label: "Customer group", options: { "": "Not chosen", ...list.segments } },
    { name: "action", label: "What to do with it", options: { "": "Not chosen", ...ACTIONS } },
  ];
  /** @param {Row} row */
  function priceOf({ price, priceHigh, bound, currency, per }) {
    if (price === null) return "No price";
    const range = {
      low: bound === "up_to" ? null : price,
      high: bound === "from" ? null : (priceHigh ?? price),
      currency,
    };
    return `${span(range)}${per === "job" ? "" : ` ${UNITS[per]}`}`;
  }
  return html`
    <ul class="rows facts">
      ${list.rows.slice(0, shown).map(
        (row) => html`<li key=${row.id}>
          <div>
            <strong dir="auto">${row.name || "No name"}</strong> <span class="tag ${row.action ? "" : "warn"}">${row.action ? TAGS[row.action] : row.isDoubtful ? "In doubt" : "Already there?"}</span>
            <p class="small">${priceOf(row)}${row.hours && `, ${counted(Number(row.hours), "hour")}`}</p>
            <p class="hint" dir="auto">From ${row.source.where}, with ${row.confidence} confidence: <q>${row.source.text}</q></p>
          </div>
          ${isOpen && html`<${FormButton} label="Edit" of=${row.name || row.source.where} look="quiet" fields=${fields} values=${row} save=${(/** @type {object} */ decision) => decide(row, decision)} />`}
        </li>`,
      )}
    </ul>
    ${list.rows.length > shown && html`<${Button} onClick=${() => setShown(shown + AT_A_TIME)}>Show more<//>`}
    ${list.leftOut.length > 0 && html`<details class="small"><summary>Not read as services</summary><${Lines} items=${list.leftOut.map((one) => `${one.where} (${one.why}): ${one.text}`)} /></details>`}`;
}
