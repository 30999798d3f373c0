import { call, get, post } from "../core/api.js";
import { counted, figure, money } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { useRepricing } from "../core/repricing.js";
import { go } from "../core/routes.js";
import { html, useEffect, useState } from "../core/view.js";
import { Button, Card, Dialog, Heading, Lines, Loaded, Trouble } from "../parts/basics.js";
import { Verdict, YearBar, YearChart } from "../parts/charts.js";
import { FormButton } from "../parts/forms.js";
import { SEGMENT, SIGN } from "../parts/offer-fields.js";
import { PlaybookPage } from "../parts/playbook.js";
import { Quotes } from "../parts/sources.js";
import { Tier } from "../parts/tier.js";

/**
 * @typedef {import("../core/types.js").Proposal} Proposal
 * @typedef {{proposal: Proposal, repricing: ReturnType<typeof useRepricing>}} Props
 */

/** @param {import("../core/types.js").Screen} props */
export default function Review({ me }) {
  useEffect(openedForPrinting, []);
  return html`<${Loaded} from=${useLoad(() => get(`/v1/proposals/${me.buildId}`))}>
    ${(/** @type {Proposal} */ proposal) => html`<${Sheet} proposal=${proposal} />`}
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

/** @param {{proposal: Proposal}} props */
function Sheet({ proposal }) {
  const repricing = useRepricing(proposal);
  const shared = { proposal, repricing };
  const { plan, segments } = repricing.priced;
  const sign = { ...proposal.storefront, ...repricing.edits.storefront };
  const warnings = plan.warnings.map((warning) => warning.detail);
  // The market's caveats repeat one kind of warning, which is kept up to date above.
  const caveats = proposal.market.caveats.filter(
    (text) => !proposal.plan.warnings.some((w) => w.detail === text),
  );
  const assumed = [...proposal.assumptions.map((assumption) => assumption.detail), ...caveats];
  return html`
    <${Heading} title="A proposal for ${sign.name}" lead="Change any figure, and the sums follow. Nothing is public until you approve.">
      <${FormButton} label="Edit name and contact" fields=${SIGN} values=${sign} save=${repricing.saveSign} />
      <${Button} onClick=${() => print()}>Print<//>
    <//>
    <div class="pair">
      <${Card} title="Your year" action=${html`<${Verdict} plan=${plan} />`}>
        <${YearChart} plan=${plan} />
        <p class="hint">From ${figure(plan.salesPerYear)} sales and ${figure(plan.hoursPerYear)} hours of work.</p>
        <p class="small">${repricing.priced.whyThisRate}</p>
      <//>
      <section class="notice warn checks">
        <h2>Check before you approve</h2>
        ${warnings.length > 0 && html`<h3>Warnings</h3><${Lines} items=${warnings} />`}
        ${assumed.length > 0 && html`<h3>What Shingle assumed, or could not check</h3><${Lines} items=${assumed} />`}
        ${warnings.length + assumed.length === 0 && html`<p>There are no warnings, and nothing was assumed.</p>`}
      </section>
    </div>
    ${segments.map((segment) => html`<${Group} key=${segment.id} segment=${segment} ...${shared} />`)}
    ${proposal.replaces && html`<${Replaced} ...${shared} />`}
    <${Decision} cautions=${warnings.length + assumed.length} ...${shared} />`;
}

/** @param {Props & {segment: import("../core/types.js").Segment}} props */
function Group({ segment, proposal, repricing }) {
  const isOurs = (/** @type {{segmentId: string}} */ one) => one.segmentId === segment.id;
  const stance = proposal.market.positions.find(isOurs)?.stance;
  const page = proposal.playbook.segments.find(isOurs);
  return html`
    <section class="stack group">
      <div class="spread">
        <div><h2 dir="auto">${segment.name}</h2><p class="hint" dir="auto">${segment.avatar}</p></div>
        <${FormButton} label="Edit" of=${segment.name} look="quiet" fields=${SEGMENT} values=${segment}
          save=${(/** @type {object} */ fields) => repricing.save("segments", segment.id, fields)} />
      </div>
      <div class="tiers">
        ${repricing.priced.packages.filter(isOurs).map((item) => html`<${Tier} key=${item.id} item=${item} proposal=${proposal} repricing=${repricing} />`)}
      </div>
      <p class="hint">Sales mix is how often each sells: a 2 sells twice as often as a 1. ${repricing.priced.ladders.find(isOurs)?.advice}</p>
      ${
        stance?.text &&
        html`<details class="card">
          <summary>How to stand out</summary>
          <p dir="auto">${stance.text}</p>
          <${Quotes} sources=${proposal.market.claims.filter((claim) => stance.claimIds.includes(claim.id))} />
        </details>`
      }
      ${page && html`<details class="card"><summary>How to reach them</summary><div class="stack"><${PlaybookPage} page=${page} /></div></details>`}
    </section>`;
}

/** @param {Props} props */
const Replaced = ({ proposal: { replaces, currency } }) =>
  html`<${Card} title="What this replaces">
    <p>Approving takes these off your storefront.</p>
    <${Lines} items=${[...new Set(replaces?.packages.map((item) => `${item.name}, ${money(item.price, currency)}`))]} />
  <//>`;

/** @param {Props & {cautions: number}} props */
function Decision({ proposal, repricing, cautions }) {
  const [isPreviewing, setPreviewing] = useState(false);
  const { edits, priced, problem } = repricing;
  const path = `/v1/proposals/${proposal.id}`;
  const approve = () => post(`${path}/approve`, { edits }).then(() => go("dashboard"));
  const reject = (/** @type {object} */ why) =>
    post(`${path}/reject`, why).then(() => go("interview"));
  const feedback = {
    name: "feedback",
    label: "What should be different?",
    kind: "long",
    isRequired: true,
  };
  const check = html`<p>Your storefront will go live at these prices. You can change them afterwards.</p>
    <p><${Verdict} plan=${priced.plan} /> ${cautions > 0 && html`<span class="tag warn">${counted(cautions, "thing")} to check, at the top of the proposal</span>`}</p>`;
  return html`
    <section class="decision" aria-label="Your decision">
      <${Trouble} problem=${problem} retry=${problem?.retryable ? repricing.retry : undefined} />
      <div class="outcome">
        <p class="spread" role="status">
          <span>You take home <strong>${money(priced.plan.breakdown.takeHome, proposal.currency)}</strong></span>
          <${Verdict} plan=${priced.plan} />
        </p>
        <${YearBar} plan=${priced.plan} />
      </div>
      <div class="actions">
        ${repricing.isEdited && html`<${Button} look="quiet" onClick=${repricing.reset}>Reset<//>`}
        <${FormButton} label="Reject" title="Reject this proposal" look="quiet" fields=${[feedback]} verb="Reject it" save=${reject} />
        <${Button} onClick=${() => setPreviewing(true)}>Preview<//>
        <${FormButton} label="Approve" title="Publish your storefront?" look="primary" lead=${check} fields=${[]} verb="Yes, publish it" save=${approve} />
      </div>
      ${isPreviewing && html`<${Preview} load=${() => call("POST", `${path}/storefront`, { edits })} onClose=${() => setPreviewing(false)} />`}
    </section>`;
}

/** @param {{load: () => Promise<{html: string}>, onClose: () => void}} props */
const Preview = ({ load, onClose }) =>
  html`<${Dialog} title="What your clients will see" isWide onClose=${onClose}>
    <${Loaded} from=${useLoad(load)}>
      ${(/** @type {{html: string}} */ page) => html`<iframe title="Your storefront" sandbox="allow-same-origin" srcdoc=${page.html} />`}
    <//>
  <//>`;
