// All that a suspended owner can open.
import { setSample, signOut } from "../core/account.js";
import { get, Problem } from "../core/api.js";
import { useStayingFresh } from "../core/hooks.js";
import { go } from "../core/routes.js";
import { html, useState } from "../core/view.js";
import { Button, Card, Do, Heading, Lines, Outside } from "../parts/basics.js";
import { mailTo } from "../parts/contact.js";
import { exportAll } from "../parts/your-data.js";

const MEANWHILE = [
  "Your storefront, your clients' own pages and your calendar feed are down. A client who opens their page is asked to get in touch with you, and is not told why.",
  "Booked jobs are not cancelled. It is for you to keep them or call them off.",
  "A waiting request cannot be answered here, and expires when its time passes.",
  "Nothing has been erased. Your download has every booking and request, with the client's details.",
];

/** @param {{query: {reason?: string, contact?: string}, refresh: () => Promise<void>}} props */
export default function Suspended({ query: { reason, contact }, refresh }) {
  const [outcome, setOutcome] = useState("");
  function download() {
    setSample(false);
    return exportAll();
  }
  /** A restored owner starts at the notice of what they missed. */
  async function look() {
    try {
      await get("/v1/me");
      setSample(false);
      go("notifications");
    } catch (error) {
      if (!(error instanceof Problem && error.code === "account_suspended")) throw error;
    }
    await refresh();
  }
  async function checkAgain() {
    setOutcome("");
    await look();
    setOutcome("It is still suspended.");
  }
  useStayingFresh(() => look().catch(() => {}));
  return html`<div class="narrow stack">
    <${Heading} title="Your account is suspended" lead=${reason && `The reason given: “${reason}”`} />
    <p>To appeal, or to have the account deleted, contact ${contact ? html`<${Operator} contact=${contact} />` : "whoever runs Shingle"}.</p>
    <${Card} title="Until it is restored"><${Lines} items=${MEANWHILE} /><//>
    <div class="actions">
      <${Do} look="primary" work=${download}>Download everything<//>
      <${Do} work=${checkAgain}>Check again<//>
      <${Button} look="quiet" onClick=${signOut}>Sign out<//>
    </div>
    <p class="hint" role="status">${outcome}</p>
  </div>`;
}

/** @param {{contact: string}} props */
const Operator = ({ contact }) =>
  contact.startsWith("https://")
    ? html`<${Outside} href=${contact}>${contact}<//>`
    : html`<a href=${mailTo(contact)}>${contact}</a>`;
