import { call, get, Problem } from "../core/api.js";
import { useConversation } from "../core/conversation.js";
import { counted, figure, money } from "../core/format.js";
import { useLoad, usePolling } from "../core/hooks.js";
import { announce, html, useEffect } from "../core/view.js";
import { Empty, Lines } from "../parts/basics.js";
import { Chat } from "../parts/chat.js";
import { FormButton } from "../parts/forms.js";
import { FileButton } from "../parts/pictures.js";
import { SalesSummary } from "../parts/sales-summary.js";
import { WORDS } from "../parts/service-form.js";
import { USUAL_WEEKS } from "../parts/service-rows.js";
import { Services } from "../parts/services.js";
import { Split } from "../parts/split.js";

/**
 * @typedef {import("../core/types.js").ImportView} Import
 */

const SHEETS = ".csv,.tsv,.txt,.xlsx";
/** What each engine reads. */
const FILES = {
  guided: { accept: SHEETS, label: "Attach a file (CSV, Excel or text)" },
  claude: { accept: `${SHEETS},.pdf,image/*`, label: "Attach a file or a photo" },
};
const NEEDS_CLAUDE =
  "A photo or a PDF needs Claude, which is not in use here. Attach a spreadsheet, or type or paste your prices.";
/** @type {Record<string, string>} */
const ACTIONS = {
  add: "Add as new",
  update: "Update what I have",
  skip: "Skip it",
  later: "Keep for later",
};
/** @type {Record<string, string>} */
const SALES_ACTIONS = {
  add: ACTIONS.add,
  update: ACTIONS.update,
  log: "Only log its sales",
  skip: "Leave it out",
};
/** @type {Record<string, string>} */
const TAGS = { add: "New", update: "Updates", skip: "Skipped", later: "Later", log: "Other work" };
const TERMS = [{ name: "terms", label: "Terms", kind: "lines", hint: "One on each line." }];

/** @param {import("../core/own-types.js").Screen} props */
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
    // A phone's picker offers any file. This comes before its size, which is not worth mending.
    if (me.engine === "guided" && /^image\/|\/pdf$/.test(file.type))
      throw new Problem({ code: "needs_claude", detail: NEEDS_CLAUDE, retryable: false });
    const form = new FormData();
    form.set("file", file);
    const { id, title } = await call("POST", "/v1/imports", form);
    conversation.send(title, { type: "choose", choice: "take", subject: id, label: title });
  }
  /** @param {import("../parts/service-rows.js").Changes} changes */
  async function decide({ changed, added, removed }) {
    // A new price is otherwise taken to be an exact one.
    const kept = Object.entries(changed).map(([id, fields]) => [
      id,
      {
        ...("price" in fields && { isFrom: list?.rows.find((row) => row.id === id)?.isFrom }),
        ...fields,
      },
    ]);
    const skipped = removed.map((id) => [id, { action: "skip" }]);
    await save({ rows: Object.fromEntries([...kept, ...skipped]), added }, "I changed a row");
  }
  /** @type {(decisions: object, label: string) => Promise<void>} */
  async function save(decisions, label) {
    if (!path) return;
    loading.set(await call("PATCH", path, decisions));
    conversation.send(label, { type: "choose", choice: "next", label });
  }
  const isSales = list?.kind === "sales";
  const [next, onward] = !me.isLive
    ? ["interview", "Go on to the interview"]
    : isSales
      ? ["progress", "See your progress"]
      : ["packages", "See your packages"];
  const { accept, label } = FILES[me.engine];
  const attaching = html`<div class="quick"><${FileButton} look="quick" accept=${accept} send=${attach}>${label}<//></div>`;
  return html`
    <h1 class="unseen">Your price list or your sales</h1>
    <${Split} label=${isSales ? "Your sales" : "Your prices"} badge=${list && counted(list.rows.length, "row")}>
      <${Chat} conversation=${conversation} name=${me.settings.advisorName} above=${attaching}>
        ${list?.result && html`<p><a class="button primary" href="#/${next}">${onward}</a></p>`}
      <//>
      ${
        !list
          ? html`<${Empty} title="Nothing yet">Each row that is read appears here, with where it came from.<//>`
          : html`
            ${list.sales && html`<${SalesSummary} summary=${list.sales} />`}
            ${
              list.result?.prices.length
                ? html`<${Standing} result=${list.result} />`
                : html`<${Rows} key=${list.id} list=${list} decide=${decide} />`
            }
            <${Terms} list=${list} save=${(/** @type {object} */ terms) => save(terms, "I changed the terms")} />
            <${LeftOut} list=${list} />
            ${Boolean(list.result?.logged?.sales) && html`<${TakeBack} list=${list} />`}`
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
          <td>${money(one.suggestedPrice ?? one.floorPrice, currency)}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;

/** @param {{list: Import, save: (terms: object) => Promise<void>}} props */
const Terms = ({ list: { terms, result }, save }) =>
  terms.length > 0 &&
  html`<div>
    <div class="spread">
      <p class="eyebrow">Terms that clients read</p>
      ${!result && html`<${FormButton} label="Change" of="the terms" look="quiet" fields=${TERMS} values=${{ terms }} save=${save} />`}
    </div>
    <${Lines} class="bullets small" items=${terms} />
  </div>`;

/** @param {{list: Import}} props */
const LeftOut = ({ list: { leftOut } }) =>
  leftOut.length > 0 &&
  html`<details class="small">
    <summary>What was left out</summary>
    <${Lines} items=${leftOut.map(({ where, why, text }) => `${where} (${why})${text && `: ${text}`}`)} />
  </details>`;

/** @param {{list: Import}} props */
function TakeBack({ list }) {
  async function remove() {
    const { count } = await call("DELETE", `/v1/imports/${list.id}/sales`);
    announce(`${counted(count, "sale")} removed`);
  }
  return html`<div class="actions"><${FormButton} label="Take these sales out of my log" look="quiet" fields=${[]}
    lead="Your answers stay as they are. You can import the file again." verb="Take them out" save=${remove} /></div>`;
}

/** @param {{list: Import, decide: import("../parts/service-form.js").Menu["save"]}} props */
function Rows({ list, decide }) {
  const interview = useLoad(() => get("/v1/interview")).data;
  const isSales = list.kind === "sales";
  const actions = { "": "Not chosen", ...(isSales ? SALES_ACTIONS : ACTIONS) };
  const group = {
    name: "segmentId",
    label: "Customer group",
    options: { "": "Not chosen", ...list.segments },
  };
  /** @type {import("../parts/service-form.js").Menu} */
  const menu = {
    rows: list.rows,
    currency: list.rows[0]?.currency,
    weeks: interview?.answers.weeksPerYear ?? USUAL_WEEKS,
    suggestions: interview && { ...interview.suggestions, services: [] },
    more: [
      { name: "action", label: "What to do with it", options: actions },
      ...(isSales ? [] : [group]),
      WORDS[0],
    ],
    priceLabel: "Price",
    whenRemoved: isSales ? "Its sales will be left out." : "It will be skipped.",
    isFixed: ["reading", "done"].includes(list.status),
    save: decide,
    note: ({ action, isDoubtful, source, confidence, description, count }) => html`
      <span class="tag ${action ? "" : "warn"}">${action ? TAGS[action] : isDoubtful ? "In doubt" : "Already there?"}</span>
      ${description && html`<br />Clients read: <q>${description}</q>`}
      ${count && html`<br />${figure(count)} sold, ${source.text}`}
      ${!isSales && source.text && html`<br />From ${source.where}, with ${confidence} confidence: <q>${source.text}</q>`}`,
  };
  return html`<${Services} menu=${menu} place=${list.id} />`;
}
