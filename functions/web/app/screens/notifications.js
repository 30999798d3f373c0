import { call, get, post } from "../core/api.js";
import { zoneOf } from "../core/clock.js";
import { moment } from "../core/format.js";
import { useAction, useLoad } from "../core/hooks.js";
import { go } from "../core/routes.js";
import { html, useEffect } from "../core/view.js";
import { Do, Empty, Heading, Trouble } from "../parts/basics.js";
import { FormButton } from "../parts/forms.js";
import { Paged, usePages } from "../parts/paged.js";

/** @typedef {{id: string, at: string, kind: string, title: string, text: string, subjectId: string | null, isRead: boolean}} Told */

const PATH = "/v1/notifications";

/** @param {import("../core/own-types.js").Screen} props */
export default function Notifications({ me, refresh }) {
  const [pages, mail] = [usePages(PATH), useLoad(() => get(`${PATH}/mail`))];
  const { run, problem } = useAction();
  const newest = pages.data?.items[0];
  useEffect(() => {
    if (newest && !newest.isRead) run(() => post(`${PATH}/${newest.id}/read`).then(refresh));
  }, [newest?.id]);
  const toggle = () =>
    run(() =>
      call("PATCH", `${PATH}/mail`, { isSubscribed: !mail.data.isSubscribed }).then(mail.set),
    );
  /** @param {Told} told */
  const row = (told) => html`<li key=${told.id}><div>
    <h2 class="plain">${told.title} ${!told.isRead && html`<span class="tag good">New</span>`}</h2>
    <p class="written" dir="auto">${told.text}</p>
    <div class="spread"><p class="hint">${moment(told.at, zoneOf(me))}</p><div class="actions">${waysOn(told, me)}</div></div>
  </div></li>`;
  return html`<div class="narrow stack">
    <${Heading} title="Notifications" />
    <div class="card"><${Paged} pages=${pages} empty=${html`<${Empty} title="Nothing yet">Requests, reminders and weekly check-ins arrive here.<//>`}>${row}<//></div>
    ${
      mail.data?.address &&
      html`<div class="choices"><label><input type="checkbox" checked=${mail.data.isSubscribed} onChange=${toggle} /><span>Email these to ${mail.data.address}</span></label></div>`
    }
    <${Trouble} problem=${problem} />
  </div>`;
}

/**
 * @param {Told} told
 * @param {import("../core/types.js").Me} me
 */
function waysOn({ kind, subjectId }, me) {
  /** @type {(screen: string, label: string) => unknown} */
  const link = (screen, label) => html`<a class="button quiet" href="#/${screen}">${label}</a>`;
  const isLatest = subjectId === me.buildId;
  if (kind.startsWith("booking_") || kind === "repeat_missed")
    return link(`booking?id=${subjectId}`, "Open it");
  if (kind === "check_in")
    return html`${subjectId && link(`booking?id=${subjectId}`, "Open the request")}${link("progress", "See your progress")}`;
  if (kind === "account_restored") return me.isLive && link("bookings", "See your bookings");
  if (kind.startsWith("account_")) return null;
  if (kind === "build_failed") return isLatest && link("building", "See the build");
  if (kind === "interview_reminder")
    return (
      me.state === "interviewing" &&
      html`${link("interview", "Resume")}
        <${FormButton} label="Start afresh" look="quiet" lead="Your answers will be cleared." fields=${[]} verb="Clear them" save=${startAfresh} />`
    );
  if (isLatest && me.state === "pending_review") return link("review", "Read it");
  const restore = () => post(`/v1/proposals/${subjectId}/restore`).then(() => go("review"));
  return (
    kind === "proposal_archived" &&
    isLatest &&
    me.isArchived &&
    html`<${Do} work=${restore}>Bring it back<//>`
  );
}

async function startAfresh() {
  const { id } = await post("/v1/advisor/sessions", { type: "onboarding" });
  await post(`/v1/advisor/sessions/${id}/messages`, { action: { type: "start_over" } });
  go("interview");
}
