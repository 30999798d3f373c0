import { call, get } from "../core/api.js";
import { counted } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { html } from "../core/view.js";
import {
  Card,
  CopyButton,
  Empty,
  Heading,
  Lines,
  Loaded,
  Notice,
  Outside,
} from "../parts/basics.js";
import { Verdict, YearChart } from "../parts/charts.js";
import { FormButton } from "../parts/forms.js";
import { SIGN } from "../parts/offer-fields.js";

/** @param {import("../core/types.js").Screen} props */
export default function Dashboard({ me }) {
  const loading = useLoad(() => get("/v1/catalog"));
  const saveSign = (/** @type {object} */ changes) =>
    call("PATCH", "/v1/catalog/storefront", changes).then(loading.reload);
  return html`<${Loaded} from=${loading}>
    ${(
      /** @type {import("../core/types.js").Catalog} */ {
        storefront,
        storefrontUrl,
        plan,
        packages,
      },
    ) => html`
      <${Heading} title=${storefront.name}>
        <${FormButton} label="Edit name and contact" fields=${SIGN} values=${storefront} save=${saveSign} />
      <//>
      ${me.state === "pending_review" && html`<${Notice}>A new proposal is waiting. <a href="#/review">Read it</a><//>`}
      <div class="desk">
        <div class="stack">
          <${Card} title="Your storefront is live">
            <div class="share">
              <div class="stack">
                <p><${Outside} href=${storefrontUrl}>${storefrontUrl}<//></p>
                <div class="actions">
                  <${CopyButton} look="primary" text=${storefrontUrl}>Copy the link<//>
                  <a class="button secondary" href="${storefrontUrl}/qr.png" download="storefront-qr.png">Save the QR code</a>
                </div>
              </div>
              <img src="${storefrontUrl}/qr.png" width="144" height="144" alt="A QR code that opens your storefront" />
            </div>
          <//>
          <${Card} title="Your year" action=${plan && html`<${Verdict} plan=${plan} />`}>
            ${plan ? html`<${YearChart} plan=${plan} />` : html`<${Empty} title="Nothing is on sale">Add a package to see your year.<//>`}
            ${plan && plan.warnings.length > 0 && html`<details><summary>${counted(plan.warnings.length, "thing")} to know</summary><${Lines} items=${plan.warnings.map((w) => w.detail)} /></details>`}
          <//>
        </div>
        <div class="stack">
          <a class="way" href="#/packages"><strong>Packages</strong><span>${counted(packages.length, "package")} on sale. Change prices and wording.</span></a>
          <a class="way" href="#/marketing"><strong>Marketing</strong><span>Where to be seen, and four weeks of posts.</span></a>
          <a class="way" href="#/market"><strong>Market</strong><span>What others charge, with the sources.</span></a>
        </div>
      </div>`}
  <//>`;
}
