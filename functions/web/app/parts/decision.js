// The owner's yes or no to a proposal.
import { call, post } from "../core/api.js";
import { contactInWords, counted, whole } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { go } from "../core/routes.js";
import { html, useEffect, useState } from "../core/view.js";
import { Button, Dialog, Do, Lines, Loaded, Trouble, Waiting } from "./basics.js";
import { BUSINESS_DETAILS } from "./catalog-fields.js";
import { YearBar } from "./charts.js";
import { Form, FormButton } from "./forms.js";
import { leftIn, Outlook, Verdict } from "./outlook.js";

/**
 * @typedef {import("../core/types.js").ProposalView} Proposal
 * @typedef {{proposal: Proposal, repricing: ReturnType<typeof import("../core/repricing.js").useRepricing>}} Props
 */

const CONTACT = BUSINESS_DETAILS.filter((field) => field.name === "contactLink");

/** @param {{details: import("../core/types.js").Sign}} props */
export const Masthead = ({ details }) =>
  html`<div class="notice">
    <p class="eyebrow" dir="auto">${details.name !== details.trade && `${details.trade} · `}${details.location}</p>
    <p class="large" dir="auto">${details.name}</p>
    ${details.tagline && html`<p dir="auto">${details.tagline}</p>`}
    ${details.contactLink && html`<p class="small" dir="auto">${contactInWords(details.contactLink)}</p>`}
  </div>`;

/** A verdict on answers that have since changed is none. */
export const VerdictOn = (
  /** @type {{priced: import("../core/own-types.js").PricedProposal}} */ { priced },
) =>
  priced.isStale
    ? html`<${Outlook} outlook="stale">Out of date<//>`
    : html`<${Verdict} plan=${priced.plan} />`;

/** @param {Props} props */
export function Stale({ proposal, repricing: { priced } }) {
  const update = () => post("/v1/builds", { replacing: proposal.id }).then(() => go("building"));
  return (
    priced.isStale &&
    html`<section class="notice warn stack">
      <h2>This proposal is out of date</h2>
      <${Lines} class="bullets" items=${priced.changedSince} />
      <div class="actions"><${Do} look="primary" work=${update}>Update it<//><span class="hint">Your edits here are kept.</span></div>
    </section>`
  );
}

/** @param {{proposal: Proposal}} props */
export function Reject({ proposal }) {
  const reject = (/** @type {object} */ why) =>
    post(`/v1/proposals/${proposal.id}/reject`, why).then(() => go("interview"));
  const feedback = {
    name: "feedback",
    label: "What should be different?",
    kind: "long",
    isRequired: true,
  };
  return html`<${FormButton} label="Reject" title="Reject this proposal" look="quiet" fields=${[feedback]} verb="Reject it" save=${reject} />`;
}

/** @param {Props} props */
export function Decision({ proposal, repricing }) {
  const [open, setOpen] = useState("");
  const { edits, priced, problem } = repricing;
  const { plan } = priced;
  const close = () => setOpen("");
  const preview = () => call("POST", `/v1/proposals/${proposal.id}/storefront`, { edits });
  return html`
    <section class="decision" aria-label="Your decision">
      <${Trouble} problem=${problem} retry=${problem?.retryable ? repricing.retry : undefined} />
      <div class="outcome">
        <p class="spread" role="status">
          <span>${leftIn(plan)} <strong>${whole(plan.breakdown.takeHome, proposal.currency)}</strong></span>
          ${problem ? html`<${Outlook} outlook="stale">Before your last edit<//>` : html`<${VerdictOn} priced=${priced} />`}
        </p>
        <${YearBar} plan=${plan} />
      </div>
      <div class="actions">
        <${Button} look="quiet" class="roomy" onClick=${() => print()}>Print<//>
        <${Reject} proposal=${proposal} />
        <${Button} onClick=${() => setOpen("preview")}>Preview<//>
        <${Button} look="primary" onClick=${() => setOpen("approval")}>Approve<//>
      </div>
      ${open === "preview" && html`<${Preview} load=${preview} onClose=${close} />`}
      ${open === "approval" && html`<${Dialog} title="Publish your storefront?" onClose=${close}><${Approval} proposal=${proposal} repricing=${repricing} /><//>`}
    </section>`;
}

/** It is priced afresh as it opens, so that it speaks of exactly what would be published.
 * @param {Props} props */
function Approval({ proposal, repricing }) {
  const [isAsked, setAsked] = useState(false);
  useEffect(() => void repricing.retry().then(() => setAsked(true)), []);
  const { edits, priced, problem, isSettled } = repricing;
  if (problem) return html`<${Trouble} problem=${problem} retry=${repricing.retry} />`;
  if (!isAsked || !isSettled) return html`<${Waiting}>Checking the sums…<//>`;
  /** @param {object} contact */
  async function approve(contact) {
    const storefront = { ...edits.storefront, ...contact };
    await post(`/v1/proposals/${proposal.id}/approve`, { edits: { ...edits, storefront } });
    go("dashboard");
  }
  const isUnreachable = !priced.storefront.contactLink;
  const struck = priced.statements.filter((one) => !one.isKept).length;
  const doubts = priced.checks.length + priced.plan.alerts.length;
  const removals = priced.changes?.filter(({ title }) => title.startsWith("Remove")) ?? [];
  const repriced = (priced.changes ?? []).flatMap(({ title, rows }) =>
    rows
      .filter((row) => row.field === "Price" && title.startsWith("Change"))
      .map((row) => `${title}: ${row.before} → ${row.after}`),
  );
  return html`<div class="stack">
    <${Stale} proposal=${proposal} repricing=${repricing} />
    <p>
      ${priced.changes ? `This makes ${counted(priced.changes.length, "change")} to what is live.` : "Your storefront will go live at these prices, under this heading. You can change both afterwards."}
    </p>
    <${Lines} class="bullets" items=${[...removals.map(({ title }) => title), ...repriced]} />
    <${Masthead} details=${priced.storefront} />
    <p><${VerdictOn} priced=${priced} /> ${doubts > 0 && html`<span class="tag warn">${counted(doubts, "warning")}, at the top of the proposal</span>`}</p>
    ${struck > 0 && html`<p class="hint">This leaves out ${counted(struck, "statement")} that you have not ticked under “Is this true?”</p>`}
    ${isUnreachable && html`<p class="notice warn">First, how will clients reach you? Without this, they can only send a request from your storefront.</p>`}
    <${Form} fields=${isUnreachable ? CONTACT : []} verb="Yes, publish it" save=${approve} />
  </div>`;
}

/** @param {{load: () => Promise<{html: string}>, onClose: () => void}} props */
const Preview = ({ load, onClose }) =>
  html`<${Dialog} title="What your clients will see" isWide onClose=${onClose}>
    <${Loaded} from=${useLoad(load)}>
      ${(/** @type {{html: string}} */ page) => html`<iframe title="Your storefront" sandbox="allow-same-origin" srcdoc=${page.html} />`}
    <//>
  <//>`;
