// Charts place figures that the API worked out. Each key below a chart is its text equivalent.
import { money, span } from "../core/format.js";
import { html } from "../core/view.js";

/** @param {{rows: [string, string, string][]}} props Each row is a mark, its name and its figure. */
export const Key = ({ rows }) =>
  html`<dl class="key">
    ${rows.map(([mark, name, value]) => html`<div><dt><i class="mark ${mark}" />${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;

/** @param {{item: import("../core/types.js").ExplainedPackage, currency: string}} props */
export function PriceChart({ item, currency }) {
  const range = item.market?.benchmark;
  const amounts = [item.price, item.floorPrice, item.currentPrice, range?.low, range?.high]
    .filter(Boolean)
    .map(Number);
  const [least, most] = [Math.min(...amounts) * 0.8, Math.max(...amounts) * 1.1 || 1];
  const at = (/** @type {string | number} */ amount) =>
    ((Number(amount) - least) / (most - least)) * 100;
  /** @type {[string, string, string | null][]} */
  const points = [
    ["price", "This price", item.price],
    ["floor", "Reaches your goal", item.floorPrice],
    ["today", "You charge today", item.currentPrice],
  ];
  const known = points.flatMap(([mark, name, amount]) =>
    amount === null ? [] : [[mark, name, amount]],
  );
  const [from, to] = [at(range?.low ?? least), at(range?.high ?? most)];
  return html`
    <figure class="price-chart" aria-label="Where the price of ${item.name} stands">
      <div class="track" aria-hidden="true">
        ${range && html`<i class="mark market" style=${{ left: `${from}%`, width: `${to - from}%` }} />`}
        ${known.toReversed().map(([mark, , amount]) => html`<i class="mark ${mark}" style=${{ left: `${at(amount)}%` }} />`)}
      </div>
      <${Key} rows=${[
        ...known.map(([mark, name, amount]) => [mark, name, money(amount, currency)]),
        ["market", "The market", range ? span(range) : "Not known"],
      ]} />
    </figure>`;
}

/** @param {{plan: import("../core/types.js").Plan}} props */
export function YearBar({ plan: { breakdown } }) {
  const parts = /** @type {const} */ (["takeHome", "tax", "overhead", "directCosts"]);
  const sizes = parts.map((part) => Math.max(Number(breakdown[part]), 0));
  const whole =
    Math.max(
      sizes.reduce((sum, size) => sum + size),
      Number(breakdown.goal),
    ) || 1;
  const width = (/** @type {number | string} */ amount) => `${(Number(amount) / whole) * 100}%`;
  return html`<div class="year-bar" aria-hidden="true">
    ${parts.map((part, n) => html`<i class="mark ${part}" style=${{ width: width(sizes[n]) }} />`)}
    <i class="mark goal" style=${{ left: width(breakdown.goal) }} />
  </div>`;
}

/** @param {{plan: import("../core/types.js").Plan}} props */
export function YearChart({ plan }) {
  const { breakdown, currency } = plan;
  const rows = [
    ["takeHome", "You take home", breakdown.takeHome],
    ["tax", "Tax", breakdown.tax],
    ["overhead", "Running costs", breakdown.overhead],
    ["directCosts", "Costs of each sale", breakdown.directCosts],
    ["none", "Revenue in all", breakdown.revenue],
    [
      "goal",
      breakdown.goalKind === "take_home" ? "Your take-home goal" : "Your revenue goal",
      breakdown.goal,
    ],
  ];
  return html`
    <figure class="year-chart" aria-label="Where a year's revenue goes">
      <${YearBar} plan=${plan} />
      <${Key} rows=${rows.map(([mark, name, amount]) => [mark, name, money(amount, currency)])} />
    </figure>`;
}

/** @param {{plan: import("../core/types.js").Plan}} props */
export const Verdict = ({ plan }) =>
  plan.meetsGoal
    ? html`<span class="tag good">Reaches your goal</span>`
    : html`<span class="tag warn">${money(plan.breakdown.shortfall, plan.currency)} short of your goal</span>`;
