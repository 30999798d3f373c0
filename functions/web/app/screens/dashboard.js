import { ROOT } from "../core/account.js";
import { call, get } from "../core/api.js";
import { useConversation } from "../core/conversation.js";
import { counted } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { html } from "../core/view.js";
import { AnswerButton } from "../parts/answer-editors.js";
import {
  Card,
  CopyButton,
  Empty,
  Heading,
  Loaded,
  Notice,
  Outside,
  uncached,
} from "../parts/basics.js";
import { BUSINESS_DETAILS } from "../parts/catalog-fields.js";
import { YearChart } from "../parts/charts.js";
import { Chat } from "../parts/chat.js";
import { FormButton } from "../parts/forms.js";
import { BookingsToday } from "../parts/inbox.js";
import { Alerts, Verdict } from "../parts/outlook.js";
import { QuickActions } from "../parts/quick-actions.js";
import { Unpublished } from "../parts/unpublished.js";
import { YearAtAGlance } from "../parts/year-so-far.js";

/**
 * From the app's own address: a browser saves no file from another.
 * @param {string} storefrontUrl
 */
const qrCodeOf = (storefrontUrl) => `${ROOT}/s/${storefrontUrl.split("/").at(-1)}/qr.png`;

/** @param {import("../core/own-types.js").Screen} props */
export default function Dashboard({ me, refresh }) {
  const loading = useLoad(() => get("/v1/catalog"));
  const saveDetails = (/** @type {object} */ changes) =>
    call("PATCH", "/v1/catalog/storefront", changes).then(loading.reload);
  /** @param {import("../core/types.js").Plan["alerts"][0]} alert */
  const mend = ({ field, fix }) =>
    ["prices", "ways", "currentServices"].includes(field)
      ? html`<a class="button quiet" href="#/packages">${field === "ways" ? "See the prices" : fix}</a>`
      : html`<${AnswerButton} look="quiet" field=${field} replacing=${me.state === "pending_review" ? me.buildId : undefined}>${fix}<//>`;
  return html`<${Loaded} from=${loading}>
    ${(
      /** @type {import("../core/own-types.js").LiveCatalog} */ { storefront, storefrontUrl, plan },
    ) => html`
      <${Heading} title=${storefront.name}>
        <${FormButton} label="Edit name and contact" fields=${BUSINESS_DETAILS} values=${storefront} save=${saveDetails} />
      <//>
      ${me.state === "pending_review" && html`<${Notice}>A new proposal is waiting. <a href="#/review">Read it</a><//>`}
      <${Unpublished} catalog=${loading.data} state=${me.state} onChange=${loading.reload} />
      <div class="with-sidebar">
        <div class="stack">
          <${BookingsToday} me=${me} refresh=${refresh} />
          <${Card} title="Your storefront is live">
            <div class="share">
              <div class="stack">
                <p><${Outside} href=${uncached(storefrontUrl)}>${storefrontUrl}<//></p>
                <p class="hint">Clients can send you a request there. It arrives in <a href="#/bookings">Bookings</a>.</p>
                <div class="actions">
                  <${CopyButton} look="primary" text=${storefrontUrl}>Copy the link<//>
                  <a class="button secondary" href=${qrCodeOf(storefrontUrl)} download="storefront-qr.png">Save the QR code</a>
                </div>
              </div>
              <img src=${qrCodeOf(storefrontUrl)} width="144" height="144" alt="A QR code that opens your storefront" />
            </div>
          <//>
          <${YearAtAGlance} changed=${loading.data} />
          <${Card} title="Your year, as planned" action=${plan && html`<${Verdict} plan=${plan} />`}>
            ${plan ? html`<${YearChart} plan=${plan} />` : html`<${Empty} title="No year to show">${loading.data?.whyNoPlan} <a href="#/packages">Open Packages</a><//>`}
            ${plan && html`<${Alerts} alerts=${plan.alerts} mend=${mend} />`}
          <//>
        </div>
        <${Sidebar} name=${me.settings.advisorName} onChange=${loading.reload} />
      </div>`}
  <//>`;
}

/** @param {{name: string, onChange: () => void}} props */
function Sidebar({ name, onChange }) {
  const conversation = useConversation("advisor", onChange);
  const waiting = conversation.history.data?.state.pendingChanges.length ?? 0;
  return html`<div class="sidebar stack">
    ${waiting > 0 && html`<${Notice} tone="warn"><a href="#/advisor">${counted(waiting, "change")} waiting for your yes</a><//>`}
    <${Chat} conversation=${conversation} name=${name} above=${html`<${QuickActions} conversation=${conversation} />`} />
  </div>`;
}
