// A proposal's prices: a row each, to be typed over, and opened for its reasons and details.
import { figure, money, percent, TIERS, UNITS } from "../core/format.js";
import { html, useState } from "../core/view.js";
import { Button, Dialog, Do, Lines } from "./basics.js";
import { COPY } from "./catalog-fields.js";
import { PriceChart } from "./charts.js";
import { asTyped, Field } from "./forms.js";
import { PLACING, ServiceForm, startOf, WORDS } from "./service-form.js";
import { headingsOf } from "./service-rows.js";
import { Tags } from "./services.js";
import { Quotes } from "./sources.js";

/**
 * @typedef {import("../core/types.js").ExplainedPackage} Package
 * @typedef {{proposal: import("../core/types.js").ProposalView, repricing: ReturnType<typeof import("../core/repricing.js").useRepricing>}} Props
 */

/** @type {import("./forms.js").FieldSpec} */
const PRICE = { name: "price", label: "Price", kind: "money" };

/** @param {Props} props */
export function PriceTable(props) {
  const { packages, ladders } = props.repricing.priced;
  const [openId, setOpenId] = useState("");
  const opened = packages.find((item) => item.id === openId);
  /** @param {import("../core/own-types.js").PricedProposal["ladders"][0]} ladder */
  function untier({ segmentId, category }) {
    const tiers = packages.filter(
      (one) => one.tier && one.segmentId === segmentId && one.category === category,
    );
    return props.repricing.save({
      changed: Object.fromEntries(tiers.map((one) => [one.id, { tier: null }])),
      added: [],
      removed: [],
    });
  }
  /** @param {Package[]} choice */
  function tier(choice) {
    const tiers = Object.keys(TIERS);
    return props.repricing.save({
      changed: Object.fromEntries(choice.map((one, n) => [one.id, { tier: tiers[n] }])),
      added: [],
      removed: [],
    });
  }
  return html`
    <table class="prices">
      <thead><tr><th scope="col">Service</th><th scope="col">Today</th><th scope="col">New, in ${props.proposal.currency}</th></tr></thead>
      ${headingsOf(packages).map(
        ({ title, items }) => html`<tbody key=${title}>
          ${title && html`<tr><th colspan="3" scope="rowgroup" class="eyebrow" dir="auto">${title}</th></tr>`}
          ${items.flatMap((item) => item.rows).map((row) => html`<${Row} key=${row.id} item=${row} open=${() => setOpenId(row.id)} ...${props} />`)}
          ${ladders
            .filter((ladder) => ladder.category === title)
            .map(
              (ladder) =>
                html`<tr><td colspan="3" class="hint">${ladder.advice} <${Do} look="quiet" work=${() => untier(ladder)}>List these without tiers<//></td></tr>`,
            )}
          ${couldBeTiers(packages.filter((one) => (one.category || null) === title)).map(
            (choice) =>
              html`<tr><td colspan="3" class="hint">Are these versions of one thing, of which a client picks one? <${Do} look="quiet" work=${() => tier(choice)}>Show these as tiers<//></td></tr>`,
          )}
        </tbody>`,
      )}
    </table>
    ${opened && html`<${Dialog} title=${opened.name} onClose=${() => setOpenId("")}><${Details} item=${opened} onDone=${() => setOpenId("")} ...${props} /><//>`}`;
}

/**
 * A heading's two or three plain services for one group, cheapest first: one choice, or none.
 * @param {Package[]} rows
 */
function couldBeTiers(rows) {
  const jobs = rows.filter((row) => !row.isAddOn && !row.covers);
  const value = (/** @type {Package} */ row) => Number(row.price) * Number(row.unitsPerSale);
  const isOpen = jobs.every(
    (row) => !row.tier && !row.optionOf && row.segmentId === jobs[0].segmentId,
  );
  const fits = jobs.length > 1 && jobs.length <= Object.keys(TIERS).length;
  return isOpen && fits ? [jobs.sort((a, b) => value(a) - value(b))] : [];
}

/** @param {Props & {item: Package, open: () => void}} props */
function Row({ item, open, proposal: { currency }, repricing }) {
  const { priced, problem, edits } = repricing;
  const { saving } = priced.plan.packages[priced.packages.indexOf(item)];
  const rise = Number(item.currentPrice) ? Number(item.price) / Number(item.currentPrice) - 1 : 0;
  const notes = [
    item.isOnRequest && "on request",
    item.priceHigh && `up to ${money(item.priceHigh, currency)}`,
    item.unitName ? `per ${item.unitName}` : item.per !== "job" && UNITS[item.per],
    saving && `saves ${money(saving, currency)}`,
    item.nextPrice && `later ${money(item.nextPrice, currency)}`,
    item.market?.isLikeForLike &&
      item.market.position !== "at" &&
      `${item.market.position} the market`,
  ].filter(Boolean);
  return html`<tr>
    <th scope="row">
      <button type="button" class="link" dir="auto" onClick=${open}>${item.name}</button> <${Tags} row=${item} />
      ${item.assumed.length > 0 && html` <span class="tag warn">Check</span>`}
      ${notes.length > 0 && html`<span class="hint"> ${notes.join(", ")}</span>`}
    </th>
    <td>
      ${item.currentPrice === null ? "New" : `${item.isFrom ? "from " : ""}${money(item.currentPrice, currency)}`}
      ${Math.abs(rise) >= 0.005 && html`<span class="hint">${rise > 0 && "+"}${percent(rise.toFixed(2))}</span>`}
    </td>
    <td>
      <${Field} ...${PRICE} of=${item.name} value=${edits.packages[item.id]?.price ?? asTyped(PRICE, item.price)}
        error=${problem?.about(`${item.id}.price`)} onValue=${(/** @type {string} */ price) => repricing.type(item.id, { price })} />
    </td>
  </tr>`;
}

/** @param {Props & {item: Package, onDone: () => void}} props */
function Details({ item, onDone, proposal, repricing }) {
  const { priced } = repricing;
  /** @type {import("./service-form.js").Menu} */
  const menu = {
    rows: priced.packages,
    currency: proposal.currency,
    weeks: priced.terms.weeksPerYear,
    more: [...COPY, ...WORDS, ...PLACING],
    priceLabel: "New price",
    whenRemoved: "It will be left off your storefront.",
    isClosed: true,
    save: repricing.save,
  };
  const [draft, setDraft] = useState(
    /** @type {import("./service-form.js").Draft | null} */ (null),
  );
  const { salesPerYear, earnsAnHour } = priced.plan.packages[priced.packages.indexOf(item)];
  const { sources = [], disagreeing = [] } = item.market?.benchmark ?? {};
  const cited = [...sources, ...disagreeing].flatMap((source) => source.claimIds);
  if (draft)
    return html`<${ServiceForm} menu=${menu} rows=${[item]} draft=${draft} onDraft=${setDraft} onDone=${onDone} />`;
  return html`
    <h3>Why this price</h3>
    <p>${item.whyThisPrice}</p>
    <${PriceChart} item=${item} currency=${proposal.currency} />
    <p class="small">
      ${figure(Math.round(Number(salesPerYear)))} a year${earnsAnHour && `, earning ${money(earnsAnHour, proposal.currency)} an hour`}.${" "}
      ${item.market?.detail ?? "No market price is known for this."}
    </p>
    <${Quotes} sources=${proposal.market.claims.filter((claim) => cited.includes(claim.id))} />
    ${item.headline && html`<p dir="auto"><strong>${item.headline}</strong> ${item.subtext}</p>`}
    ${item.description && html`<p class="small" dir="auto">${item.description}</p>`}
    <${Lines} class="ticks" items=${item.features} />
    ${item.assumed.length > 0 && html`<p class="notice warn small">Suggested, so check: ${item.assumed.join("; ")}.</p>`}
    <div class="actions"><${Button} onClick=${() => setDraft(startOf([item], menu))}>Change or remove it<//></div>`;
}
