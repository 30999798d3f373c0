import { get, post } from "../core/api.js";
import { counted, figure } from "../core/format.js";
import { useDraft, useLoad } from "../core/hooks.js";
import { useRepricing } from "../core/repricing.js";
import { go } from "../core/routes.js";
import { html, useEffect } from "../core/view.js";
import { AnswerButton } from "../parts/answer-editors.js";
import { Button, Card, Do, Heading, Lines, Loaded } from "../parts/basics.js";
import { BUSINESS_DETAILS, SEGMENT } from "../parts/catalog-fields.js";
import { Differences } from "../parts/changes.js";
import { EarningsChart, YearChart } from "../parts/charts.js";
import { Decision, Masthead, Reject, Stale, VerdictOn } from "../parts/decision.js";
import { FormButton } from "../parts/forms.js";
import { SuggestedSites } from "../parts/neighbours.js";
import { Alerts } from "../parts/outlook.js";
import { PlaybookPage } from "../parts/playbook.js";
import { PriceTable } from "../parts/price-table.js";
import { Quotes } from "../parts/sources.js";
import { ProposedStatements } from "../parts/statements.js";
import { Ways } from "../parts/ways.js";

/**
 * @typedef {import("../core/types.js").ProposalView} Proposal
 * @typedef {{proposal: Proposal, repricing: ReturnType<typeof useRepricing>}} Props
 */

/** @param {import("../core/own-types.js").Screen} props */
export default function Review({ me }) {
  useEffect(openedForPrinting, []);
  const loading = useLoad(() => get(`/v1/proposals/${me.buildId}`));
  return html`<${Loaded} from=${loading}>
    ${(/** @type {Proposal} */ proposal) => html`<${Sheet} proposal=${proposal} reload=${loading.reload} />`}
  <//>`;
}

function openedForPrinting() {
  const listening = new AbortController();
  function open() {
    const closed = [...document.querySelectorAll("details:not([open])")];
    const toggle = () => closed.map((details) => details.toggleAttribute("open"));
    toggle();
    addEventListener("afterprint", toggle, { once: true });
  }
  addEventListener("beforeprint", open, { signal: listening.signal });
  return () => listening.abort();
}

/** @param {{proposal: Proposal, reload: () => Promise<void>}} props */
function Sheet({ proposal, reload }) {
  const repricing = useRepricing(proposal);
  const shared = { proposal, repricing };
  const { opening, uncountedCosts, checks, storefront } = repricing.priced;
  const [isVouched, setVouched] = useDraft(
    `vouched ${proposal.id}`,
    proposal.checks.length === 0 || Object.keys(proposal.edits).length > 0,
  );
  return html`
    <${Heading} title="A proposal for ${storefront.name}" />
    <${Stale} ...${shared} />
    <p class="opening">${opening}</p>
    <${Alerts} alerts=${uncountedCosts ? [{ code: "directCost", text: uncountedCosts }] : []}
      mend=${() => html`<${AnswerButton} look="quiet" field="directCost" replacing=${proposal.id}>Add what a job costs<//>`} />
    ${
      checks.length > 0 &&
      html`<section class="notice warn stack checks">
        <h2>${isVouched ? "Still in doubt" : "First, have I understood?"}</h2>
        ${checks.map(
          (check) => html`<div key=${check.code}>
            <p dir="auto">${check.question}</p>
            <div class="actions">${check.answers.map(({ field, label }) => html`<${AnswerButton} field=${field} replacing=${proposal.id}>${label}<//>`)}</div>
          </div>`,
        )}
      </section>`
    }
    ${
      isVouched
        ? html`<${Prices} ...${shared} /><${Neighbours} ...${shared} reload=${reload} /><${ProposedStatements} repricing=${repricing} /><${Background} ...${shared} /><${Decision} ...${shared} />`
        : html`<div class="actions"><${Button} look="primary" onClick=${() => setVouched(true)}>My answers are right: show the prices<//><${Reject} proposal=${proposal} /></div>`
    }`;
}

/** @param {Props} props */
function Prices({ proposal, repricing }) {
  const { plan, ways, storefront, changes } = repricing.priced;
  /** @param {import("../core/types.js").Plan["alerts"][0]} alert */
  function mend({ code, field, fix }) {
    if (field !== "prices" && field !== "ways") {
      return html`<${AnswerButton} look="quiet" field=${field} replacing=${proposal.id}>${fix}<//>`;
    }
    const step =
      code === "price_jump" && ways.find((way) => way.kind === "first_step" && !way.isTaken);
    const place = field === "ways" && ways.length > 0 ? "ways" : "prices";
    function show() {
      document.getElementById(place)?.closest("details")?.setAttribute("open", "");
      document.getElementById(place)?.scrollIntoView();
    }
    return html`<${Button} look="quiet" onClick=${step ? () => repricing.take(step.kind) : show}>${step || place === field ? fix : "See the prices"}<//>`;
  }
  const whole = html`
    <div class="pair">
      <section class="card stack" id="prices">
        <div class="spread">
          <h2>Your prices</h2>
          ${repricing.isEdited && html`<${Button} look="quiet" onClick=${repricing.reset}>Reset<//>`}
        </div>
        <p class="hint">Type over any price, and the sums follow. Press a name for its reasons. Your edits are saved as you go, and nothing is public until you approve.</p>
        <${PriceTable} proposal=${proposal} repricing=${repricing} />
      </section>
      <div class="stack">
        <${EarningsChart} plan=${plan} />
        <${Card} title="Your year at these prices" action=${html`<${VerdictOn} priced=${repricing.priced} />`}>
          <${YearChart} plan=${plan} />
          <p class="hint">
            From ${counted(Math.round(Number(plan.salesPerYear)), "job")}, taking ${figure(Math.round(Number(plan.hoursPerYear)))} of
            your ${figure(Math.round(Number(plan.hoursAvailable)))} hours. ${plan.tax && `Tax is ${plan.tax.name}, as self-employed.`}
          </p>
        <//>
        <${Card} title="Your storefront opens with" action=${html`<${FormButton} label="Edit name and contact" look="quiet" fields=${BUSINESS_DETAILS} values=${storefront} save=${repricing.saveDetails} />`}>
          <${Masthead} details=${storefront} />
          <${Lines} class="bullets small" items=${storefront.terms} />
        <//>
      </div>
    </div>`;
  return html`
    ${changes && html`<${Changes} changes=${changes} />`}
    <${Ways} priced=${repricing.priced} take=${repricing.take} keep=${repricing.keepToday} />
    <${Alerts} alerts=${plan.alerts} mend=${mend} />
    ${changes ? html`<details class="whole"><summary>See or edit all of it</summary>${whole}</details>` : whole}`;
}

/** An accepted price is set beside the owner's at once, but moves none until the next build.
 * @param {Props & {reload: () => Promise<void>}} props */
function Neighbours({ proposal, repricing, reload }) {
  const [hasAccepted, setAccepted] = useDraft(`accepted ${proposal.id}`, false);
  /** @param {import("../core/types.js").SuggestedSite} site */
  async function onDecided({ decision }) {
    await Promise.all([reload(), repricing.retry()]);
    if (decision === "accepted") setAccepted(true);
  }
  const rebuild = () => post("/v1/builds", { replacing: proposal.id }).then(() => go("building"));
  return html`
    <${SuggestedSites} sites=${proposal.market.suggestedSites ?? []} onDecided=${onDecided} />
    ${
      hasAccepted &&
      html`<section class="notice stack" role="status">
        <p>The prices that you accepted now stand beside yours. Yours were worked out without them.</p>
        <div class="actions"><${Do} work=${rebuild}>Work mine out again<//><span class="hint">Your edits here are kept.</span></div>
      </section>`
    }`;
}

/** @param {{changes: import("../core/types.js").ChangeView["described"]}} props */
function Changes({ changes }) {
  const isOfPrice = (/** @type {typeof changes[0]} */ { rows }) =>
    rows.length === 1 && rows[0].field === "Price";
  const rows = changes
    .filter(isOfPrice)
    .map(({ title, rows }) => ({ ...rows[0], field: title.replace(/^Change “(.*)”$/, "$1") }));
  const described = changes.filter((one) => !isOfPrice(one));
  if (rows.length) described.push({ title: "Change these prices", rows });
  return html`<${Card} title="What would change">
    ${changes.length ? html`<div class="change"><${Differences} described=${described} /></div><p class="hint">Everything else stays as it is.</p>` : html`<p>Nothing: this is what is live now.</p>`}
  <//>`;
}

/** @param {Props} props */
function Background({ proposal, repricing }) {
  const { packages, segments, whyThisRate, assumptions } = repricing.priced;
  const isLeftOut = (/** @type {{field: string}} */ note) => note.field === "hours";
  const assumed = [
    ...assumptions
      .filter((note) => !isLeftOut(note) && note.field !== "statements")
      .map((note) => note.detail),
    ...proposal.market.caveats,
  ];
  const leftOut = assumptions
    .filter(isLeftOut)
    .map(({ field, detail }) => ({ code: field, text: detail }));
  return html`
    <${Alerts} alerts=${leftOut} mend=${() => html`<${AnswerButton} look="quiet" field="currentServices" replacing=${proposal.id}>Add the time<//>`} />
    <div class="stack folds">
      ${assumed.length > 0 && html`<details class="card"><summary>What Shingle assumed, or could not check (${assumed.length})</summary><${Lines} class="bullets small" items=${assumed} /></details>`}
      <details class="card">
        <summary>The sums</summary>
        <${Lines} class="bullets small" items=${[whyThisRate, ...packages.map((item) => `${item.name}: ${item.whyThisPrice}`)]} />
      </details>
      ${segments.map((segment) => html`<${Group} key=${segment.id} segment=${segment} proposal=${proposal} repricing=${repricing} />`)}
    </div>`;
}

/** @param {Props & {segment: import("../core/types.js").Segment}} props */
function Group({ segment, proposal, repricing }) {
  const isOurs = (/** @type {{segmentId: string}} */ one) => one.segmentId === segment.id;
  const stance = proposal.market.positions.find(isOurs)?.stance;
  const page = proposal.playbook.segments.find(isOurs);
  return html`
    <details class="card">
      <summary>How to reach <bdi>${segment.name}</bdi></summary>
      <div class="stack">
        <div class="spread">
          <p class="hint" dir="auto">${segment.avatar}</p>
          <${FormButton} label="Edit" of=${segment.name} look="quiet" fields=${SEGMENT} values=${segment}
            save=${(/** @type {object} */ fields) => repricing.saveGroup(segment.id, fields)} />
        </div>
        ${stance?.text && html`<p dir="auto">${stance.text}</p><${Quotes} sources=${proposal.market.claims.filter((claim) => stance.claimIds.includes(claim.id))} />`}
        ${page && html`<${PlaybookPage} page=${page} />`}
      </div>
    </details>`;
}
