// The storefront's colour, logo and photos.
import { call, get } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { announce, html } from "../core/view.js";
import { Card, Do, Empty, Loaded } from "./basics.js";
import { Form } from "./forms.js";
import { FileButton } from "./pictures.js";

/** @typedef {[import("../core/types.js").Branding, import("../core/types.js").Catalog]} Look */

const PATH = "/v1/branding";
const COLOUR = {
  name: "colour",
  label: "Colour",
  kind: "color",
  hint: "Shingle darkens or lightens it where text needs that.",
};

export function Branding() {
  const loading = useLoad(() => Promise.all([get(PATH), get("/v1/catalog")]));
  /** @type {(method: string, path: string, body?: unknown) => Promise<void>} */
  async function change(method, path, body) {
    await call(method, PATH + path, body);
    await loading.reload();
    announce("Saved");
  }
  /** @type {(path: string, title: string, hint: string, url?: string | null) => unknown} */
  const picture = (path, title, hint, url) => html`
    <li key=${path} class="picture">
      ${url ? html`<img src=${url} alt="The picture for ${title}" />` : html`<span class="frame" />`}
      <div class="stack">
        <div><strong dir="auto">${title}</strong><p class="hint" dir="auto">${hint}</p></div>
        <div class="actions">
          <${FileButton} accept="image/jpeg,image/png,image/webp,image/gif" send=${(/** @type {File} */ file) => change("PUT", path, file)}>
            ${url ? "Replace" : "Choose a picture"}<span class="unseen"> for ${title}</span>
          <//>
          ${url && html`<${Do} look="quiet" work=${() => change("DELETE", path)}>Remove<span class="unseen"> the picture for ${title}</span><//>`}
        </div>
      </div>
    </li>`;
  return html`<${Card} title="Your storefront's look">
    <${Loaded} from=${loading}>
      ${(/** @type {Look} */ [branding, { packages }]) => html`
        <${Form} fields=${[COLOUR]} values=${branding} verb="Use this colour" save=${(/** @type {object} */ colour) => change("PATCH", "", { colour: branding.colour, ...colour })} />
        <ul class="rows">
          ${picture("/logo", "Your logo", "Where a picture was taken is removed from it.", branding.logoUrl)}
          ${packages
            .filter((item, n) => packages.findIndex((other) => other.name === item.name) === n)
            .map((item) =>
              picture(
                `/photos/${item.id}`,
                item.name,
                item.imageGuidance,
                branding.photoUrls[item.id],
              ),
            )}
        </ul>
        ${packages.length === 0 && html`<${Empty} title="No packages yet">Once your storefront is live, each package can have a photo.<//>`}`}
    <//>
  <//>`;
}
