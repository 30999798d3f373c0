// The ways to close a gap between today's prices and the goal.
import { figure, percent, whole } from "../core/format.js";
import { html } from "../core/view.js";
import { Button } from "./basics.js";
import { leftIn, Outlook } from "./outlook.js";

/** @param {{priced: import("../core/own-types.js").PricedProposal, take: (kind: string) => void, keep: () => void}} props */
export function Ways({ priced: { ways, plan, isStale }, take, keep }) {
  const isOfRevenue = plan.breakdown.goalKind === "revenue";
  return (
    ways.length > 0 &&
    html`<section class="stack" id="ways">
      <h2>Ways to close the gap</h2>
      <div class="ways">
        ${ways.map(
          (
            way,
          ) => html`<button type="button" class="card" key=${way.kind} aria-pressed=${way.isTaken} onClick=${() => take(way.kind)}>
            <strong>${way.title}</strong>
            <span class="small" dir="auto">${way.detail}</span>
            ${way.cushion && html`<span class="hint">It stops paying if over ${percent(Math.floor(Number(way.cushion.percent) * 10) / 1000)} of those clients leave: ${figure(Math.floor(Number(way.cushion.sales)))} of ${figure(Math.round(Number(way.cushion.outOf)))} jobs a year.</span>`}
            <span class="spread small">
              <span>${isOfRevenue ? "Clients pay" : leftIn(plan)} <strong>${whole(isOfRevenue ? way.revenue : way.takeHome, plan.currency)}</strong></span>
              ${!isStale && html`<${Outlook} outlook=${way.outlook} />`}
            </span>
          </button>`,
        )}
      </div>
      <div><${Button} look="quiet" onClick=${keep}>Keep today's prices for now<//></div>
    </section>`
  );
}
