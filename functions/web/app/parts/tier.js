// One package of a proposal: its figures to edit, its chart, and why its price is what it is.
import { figure, TIERS, UNITS } from "../core/format.js";
import { html } from "../core/view.js";
import { Lines } from "./basics.js";
import { PriceChart } from "./charts.js";
import { asTyped, Field, FormButton } from "./forms.js";
import { PACKAGE } from "./offer-fields.js";
import { Quotes } from "./sources.js";

const { name, price, hours, share, tier, ...DETAILS } = PACKAGE;

/**
 * @param {{item: import("../core/types.js").ExplainedPackage, proposal: import("../core/types.js").Proposal,
 *   repricing: ReturnType<typeof import("../core/repricing.js").useRepricing>}} props
 */
export function Tier({ item, proposal, repricing }) {
  const { priced, problem } = repricing;
  const edits = repricing.edits.packages[item.id] ?? {};
  const sales = priced.plan.packages[priced.packages.indexOf(item)].salesPerYear;
  const { sources = [], disagreeing = [] } = item.market?.benchmark ?? {};
  const cited = [...sources, ...disagreeing].flatMap((source) => source.claimIds);
  /** @type {(field: import("./forms.js").FieldSpec, label?: string) => unknown} */
  const input = (field, label = field.label) => html`
    <${Field} ...${field} label=${label} of=${item.name} hint=${undefined}
      value=${edits[field.name] ?? asTyped(field, /** @type {any} */ (item)[field.name])}
      error=${problem?.about(`${item.id}.${field.name}`)}
      onValue=${(/** @type {string} */ text) => repricing.type(item.id, { [field.name]: text })} />`;
  return html`
    <article class="card tier ${item.isRecommended ? "recommended" : ""}" aria-label=${item.name}>
      <div class="spread">
        <span class="eyebrow">${item.tier ? TIERS[item.tier] : "Also offered"}</span>
        ${item.isRecommended && html`<span class="tag good">Recommended</span>`}
      </div>
      <h3 dir="auto">${item.name}</h3>
      <div class="figures">
        ${input(price, `Price ${UNITS[item.per]}, in ${proposal.currency}`)}${input(hours)}${input(share)}
      </div>
      <${PriceChart} item=${item} currency=${proposal.currency} />
      <p class="hint">${figure(sales)} sales a year${item.market && `, ${item.market.position} the market`}</p>
      <details>
        <summary>Why this price</summary>
        <div class="stack small">
          <p>${item.whyThisPrice}</p>
          <p class="every-hour">${priced.whyThisRate}</p>
          <p>${item.market?.detail ?? "No market price is known for this."}</p>
          <${Quotes} sources=${proposal.market.claims.filter((claim) => cited.includes(claim.id))} />
        </div>
      </details>
      ${item.headline && html`<p dir="auto"><strong>${item.headline}</strong></p>`}
      <${Lines} class="ticks" items=${item.features} />
      ${item.assumed.length > 0 && html`<p class="notice warn small">Suggested, so check: ${item.assumed.join("; ")}.</p>`}
      <div class="actions last">
        <${FormButton} label="Edit details" of=${`of ${item.name}`} look="quiet" fields=${[name, tier, ...Object.values(DETAILS)]}
          values=${item} save=${(/** @type {object} */ fields) => repricing.save("packages", item.id, fields)} />
      </div>
    </article>`;
}
