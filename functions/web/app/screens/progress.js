import { get, post } from "../core/api.js";
import { counted, figure, money } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { announce, html, useState } from "../core/view.js";
import { Card, Do, Heading, Loaded } from "../parts/basics.js";
import { PendingChange } from "../parts/changes.js";
import { Field } from "../parts/forms.js";
import { usePages } from "../parts/paged.js";
import { Plans } from "../parts/plans.js";
import { ProgressChart } from "../parts/progress-chart.js";
import { Logging, Sales } from "../parts/sales.js";
import { Seasons } from "../parts/seasons.js";
import { YearSoFar } from "../parts/year-so-far.js";

/**
 * @typedef {import("../core/types.js").Progress} Figures
 * @typedef {import("../core/own-types.js").LiveCatalog} Catalog
 * @typedef {import("../core/types.js").ChangeView} Change
 */

const PERIODS = { week: "Week", month: "Month", quarter: "Quarter", year: "Year" };

/** @param {import("../core/own-types.js").Screen} props */
export default function Progress({ me }) {
  const [asked, setAsked] = useState({ period: "month", segmentId: "", on: "" });
  const query = new URLSearchParams(Object.entries(asked).filter(([, value]) => value));
  const loading = useLoad(
    () =>
      Promise.all(
        [`/v1/progress?${query}`, "/v1/catalog", "/v1/changes", "/v1/sales/week"].map(get),
      ),
    [String(query)],
  );
  const [plans, sales] = [usePages("/v1/plans"), usePages("/v1/sales")];
  const changed = () => Promise.all([sales.reload(), loading.reload()]);
  /** @type {(how: string, change: Change, keep?: string[]) => Promise<void>} */
  async function decide(how, { id }, keep) {
    const { status } = await post(`/v1/changes/${id}/${how}`, keep && { keep }).finally(
      loading.reload,
    );
    announce(status === "applied" ? "It is on your storefront" : "Nothing has changed");
  }
  /** @param {[Figures, Catalog, {items: Change[]}, import("../core/types.js").WeekOfSales]} loaded */
  const show = ([progress, catalog, changes, week]) => html`
    <div class="with-sidebar">
      <div class="stack">
        <${Logging} catalog=${catalog} week=${week} changed=${changed} />
        <${YearSoFar} progress=${progress} replacing=${me.state === "pending_review" ? me.buildId : undefined} />
        <${Card} title="Revenue">
          <div class="filters">
            <${Field} name="period" label="Period" options=${PERIODS} value=${asked.period} onValue=${(/** @type {string} */ period) => setAsked({ ...asked, period, on: "" })} />
            <${Field} name="segment" label="Customer group" value=${asked.segmentId} onValue=${(/** @type {string} */ segmentId) => setAsked({ ...asked, segmentId })}
              options=${{ "": "All of them", ...Object.fromEntries(catalog.segments.map((one) => [one.id, one.name])) }} />
          </div>
          <${ProgressChart} progress=${progress} choose=${(/** @type {string} */ on) => setAsked({ ...asked, on })} />
          <p role="status">${progress.inWords.join(" ")}</p>
        <//>
        <${BookedAhead} ahead=${progress.bookedAhead} currency=${progress.currency} period=${progress.chosen.name} />
        <${Card} title="What is selling" action=${html`<span class="tag">${progress.chosen.name}</span>`}>
          <${Mix} of="Package" parts=${progress.mix} currency=${progress.currency} />
          ${progress.segments.length > 1 && html`<${Mix} of="Customer group" parts=${progress.segments} currency=${progress.currency} />`}
          ${progress.canReprice && html`<div class="actions"><${Do} work=${() => post("/v1/changes/real-mix").then(loading.reload)}>Price again on the real mix<//></div>`}
          ${changes.items.map((change) => html`<${PendingChange} key=${change.id} change=${change} currency=${progress.currency} decide=${decide} />`)}
        <//>
      </div>
      <div class="stack">
        <${Seasons} seasons=${progress.seasons} currency=${progress.currency} onChange=${loading.reload} />
        <${Card} title="Action plans"><${Plans} pages=${plans} /><//>
        <${Sales} catalog=${catalog} pages=${sales} changed=${changed} />
      </div>
    </div>`;
  return html`
    <${Heading} title="Progress" lead="What you have sold, and where the year is heading." />
    <${Loaded} from=${loading}>${show}<//>`;
}

/** @param {{ahead: Figures["bookedAhead"], currency: string, period: string}} props */
const BookedAhead = ({ ahead, currency, period }) =>
  html`<${Card} title="Booked ahead" action=${html`<a class="button quiet" href="#/diary">Open the diary</a>`}>
    ${
      ahead.bookingsInPeriod > 0 &&
      html`<p><strong class="large">${money(ahead.revenueInPeriod, currency)}</strong> still to come in ${period}</p>`
    }
    <p class="hint">${ahead.inWords.join(" ") || "Nothing is booked yet. A booking becomes a sale when you mark it done."}</p>
    ${ahead.toComplete > 0 && html`<div class="actions"><a class="button secondary" href="#/bookings">Mark them done</a></div>`}
  <//>`;

/**
 * A job with an add-on is one sale, and not two.
 * @param {import("../core/types.js").Part} part
 */
function soldIn({ bookings, addOns }) {
  if (!addOns) return figure(bookings);
  const extras = counted(addOns, "add-on");
  return bookings === addOns ? extras : `${figure(bookings - addOns)} + ${extras}`;
}

/** @param {{of: string, parts: import("../core/types.js").Part[], currency: string}} props */
const Mix = ({ of, parts, currency }) =>
  html`<table class="small figured">
    <thead><tr>${[of, "Revenue", "Sales", "Mix", "Plan"].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>
      ${parts.map(
        (part) => html`<tr>
          <td dir="auto">${part.name}</td>
          <td>${money(part.revenue, currency)}</td>
          <td>${soldIn(part)}</td>
          <td>${part.percent === null ? "–" : `${figure(part.percent)}%`}</td>
          <td>${figure(part.plannedPercent)}%</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
