// The catalog editor. Each change is live as soon as it is saved.
import { call, get, post } from "../core/api.js";
import { counted, money, TIERS, UNITS } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { announce, html } from "../core/view.js";
import { Empty, Heading, Lines, Loaded } from "../parts/basics.js";
import { Verdict } from "../parts/charts.js";
import { FormButton, RemoveButton } from "../parts/forms.js";
import { PACKAGE, SEGMENT } from "../parts/offer-fields.js";

/**
 * @typedef {import("../core/types.js").Catalog} Catalog
 * @typedef {(method: string, path: string, fixed?: object) => (fields?: object) => Promise<void>} Saver
 */

const FIELDS = Object.values(PACKAGE);

export default function Packages() {
  const loading = useLoad(() => get("/v1/catalog"));
  /** @type {Saver} */
  const saver = (method, path, fixed) => async (fields) => {
    await (method === "POST" ? post(path, { ...fields, ...fixed }) : call(method, path, fields));
    await loading.reload();
    announce("Your storefront is up to date.");
  };
  return html`
    <${Heading} title="Packages" lead="What you save here shows on your storefront at once.">
      ${loading.data?.plan && html`<${Verdict} plan=${loading.data.plan} />`}
      <a class="button secondary" href="#/import">Import a price list</a>
      <${FormButton} label="Add a customer group" fields=${SEGMENT} save=${saver("POST", "/v1/segments")} />
    <//>
    <${Loaded} from=${loading}>
      ${(/** @type {Catalog} */ catalog) =>
        catalog.segments.length
          ? catalog.segments.map(
              (segment) =>
                html`<${Group} key=${segment.id} segment=${segment} catalog=${catalog} saver=${saver} />`,
            )
          : html`<${Empty} title="Nothing is on sale">Add a customer group, and then a package for them.<//>`}
    <//>`;
}

/** @param {{segment: import("../core/types.js").Segment, catalog: Catalog, saver: Saver}} props */
function Group({ segment, catalog, saver }) {
  const path = `/v1/segments/${segment.id}`;
  const packages = catalog.packages.filter((item) => item.segmentId === segment.id);
  return html`
    <section class="stack group">
      <div class="spread">
        <div><h2 dir="auto">${segment.name}</h2><p class="hint" dir="auto">${segment.avatar}</p></div>
        <div class="actions">
          <${FormButton} label="Add a package" of="for ${segment.name}" fields=${FIELDS} save=${saver("POST", "/v1/packages", { segmentId: segment.id })} />
          <${FormButton} label="Edit" of=${segment.name} look="quiet" fields=${SEGMENT} values=${segment} save=${saver("PATCH", path)} />
          <${RemoveButton} of=${segment.name} lead="Its packages will leave your storefront too." remove=${saver("DELETE", path)} />
        </div>
      </div>
      ${packages.length === 0 && html`<${Empty} title="No packages yet">This group is not on your storefront until it has one.<//>`}
      <div class="tiers">${packages.map((item) => html`<${Listed} key=${item.id} item=${item} catalog=${catalog} saver=${saver} />`)}</div>
    </section>`;
}

/** @param {{item: import("../core/types.js").Package, catalog: Catalog, saver: Saver}} props */
function Listed({ item, catalog, saver }) {
  const path = `/v1/packages/${item.id}`;
  const floor = catalog.plan?.packages[catalog.packages.indexOf(item)].floorPrice;
  return html`
    <article class="card tier ${item.isRecommended ? "recommended" : ""}" aria-label=${item.name}>
      <span class="eyebrow">${item.tier ? TIERS[item.tier] : "Also offered"}</span>
      <h3 dir="auto">${item.name}</h3>
      <p><strong class="large">${money(item.price, catalog.currency)}</strong> ${UNITS[item.per]}</p>
      <p class="hint">${counted(Number(item.hours), "hour")}${floor && `. ${money(floor, catalog.currency)} reaches your goal.`}</p>
      <${Lines} class="ticks" items=${item.features} />
      <div class="actions last">
        <${FormButton} label="Edit" of=${item.name} fields=${FIELDS} values=${item} save=${saver("PATCH", path)} />
        <${RemoveButton} of=${item.name} lead="It will leave your storefront." remove=${saver("DELETE", path)} />
      </div>
    </article>`;
}
