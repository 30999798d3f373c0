import { post } from "../core/api.js";
import { zoneOf } from "../core/clock.js";
import { moment } from "../core/format.js";
import { go } from "../core/routes.js";
import { announce, html } from "../core/view.js";
import { Empty, Heading } from "../parts/basics.js";
import { FormButton } from "../parts/forms.js";
import { Paged, usePages } from "../parts/paged.js";

/** @typedef {import("../core/types.js").HistoryEntry} Entry */

/** @type {Record<string, string>} */
const ACTORS = {
  owner: "You",
  advisor: "Your advisor",
  client: "A client",
  operator: "Whoever runs Shingle",
  interviewer: "The interviewer",
  idea_finder: "The idea finder",
};
/** @type {Record<string, string>} By action, where the API's summary is not in an owner's words. */
const SUMMARIES = {
  "account.found": "Account looked up",
  "account.invited": "You were invited",
  "account.second_factor_removed": "Two-step sign-in turned off",
  "account.viewed": "Account's summary viewed",
  "advisor.configured": "Advisor's settings changed",
  "advisor.rescheduled": "Weekly check-in moved",
  "availability.updated": "Hours changed",
  "claim.removed": "Market source removed",
  "evidence.added": "Market source added",
  "interview.cleared": "Answers cleared",
  "interview.updated": "Answers changed",
  "mail.subscribed": "Emails turned on",
  "mail.unsubscribed": "Emails turned off",
  "person.updated": "Your profile changed",
  "sales.counted": "A week's sales counted",
  "sales.imported": "Sales imported",
  "sales.removed": "Imported sales taken out",
  "seasons.updated": "Seasons changed",
};

/**
 * What each picture is called, by its id.
 * @param {any} branding
 * @returns {Map<string, string>}
 */
const picturesIn = (branding) =>
  new Map([
    ...(branding?.logoId ? [[branding.logoId, "Logo"]] : []),
    ...(branding?.photos ?? []).map((/** @type {{imageId: string, packageName: string}} */ one) => [
      one.imageId,
      `Photo of ${one.packageName}`,
    ]),
  ]);

/** @param {Entry} entry */
function inOwnersWords({ action, before, after, summary }) {
  if (action !== "branding.updated") return SUMMARIES[action] ?? summary;
  const [was, is] = [before, after].map(picturesIn);
  const gone = [...was].find(([id]) => !is.has(id))?.[1];
  const added = [...is].find(([id]) => !was.has(id))?.[1];
  if (added) return `${added} ${gone ? "changed" : "added"}`;
  return gone ? `${gone} removed` : summary;
}

/** @param {import("../core/own-types.js").Screen} props */
export default function History({ me }) {
  const pages = usePages("/v1/audit");
  /** @param {Entry} entry */
  function row(entry) {
    const { id, at, actor, action, before, summary, together, canUndo, isUndone } = entry;
    const isApproval = action === "proposal.approved";
    async function undo() {
      await post(`/v1/audit/${id}/undo`);
      announce("Undone");
      return isApproval ? go("review") : pages.reload();
    }
    const wasLive = before instanceof Object && "catalog" in before && before.catalog;
    const lead = isApproval
      ? `${wasLive ? "Your storefront goes back to what it was before" : "Your storefront comes down"}, and the proposal waits for you again.`
      : action === "booking.completed"
        ? `${summary}. It goes back to booked, and its sale is removed.`
        : `${summary}. ${together.length > 1 ? `It was one of ${together.length} changes made together, which all go back.` : "Your storefront goes back at once."}`;
    return html`<li key=${id}>
      <div><p dir="auto">${inOwnersWords(entry)}</p><p class="hint">${ACTORS[actor] ?? "Shingle"} · ${moment(at, zoneOf(me))}</p></div>
      ${isUndone && html`<span class="tag">Undone</span>`}
      ${canUndo && html`<${FormButton} label="Undo" of=${summary} title="Undo this?" look="quiet" lead=${lead} fields=${[]} verb="Undo it" save=${undo} />`}
    </li>`;
  }
  return html`<div class="narrow stack">
    <${Heading} title="History" lead="Who changed what. A change to your storefront can be undone." />
    <div class="card"><${Paged} pages=${pages} empty=${html`<${Empty} title="Nothing yet">Changes will be listed here.<//>`}>${row}<//></div>
  </div>`;
}
