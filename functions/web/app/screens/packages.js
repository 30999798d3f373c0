// The catalog editor. Each change is live as soon as it is saved.
import { call, get, Problem, post } from "../core/api.js";
import { counted, money } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { announce, html } from "../core/view.js";
import { Card, Heading, Lines, Loaded, Notice } from "../parts/basics.js";
import { COPY, SEGMENT } from "../parts/catalog-fields.js";
import { EarningsChart } from "../parts/charts.js";
import { FormButton, RemoveButton } from "../parts/forms.js";
import { Alerts, Verdict } from "../parts/outlook.js";
import { PriceHistory } from "../parts/price-history.js";
import { PLACING, WORDS } from "../parts/service-form.js";
import { Services } from "../parts/services.js";
import { Placed } from "../parts/sources.js";

/**
 * @typedef {import("../core/own-types.js").LiveCatalog} Catalog
 * @typedef {import("../parts/service-form.js").Menu} Menu
 */

/** @param {import("../core/types.js").Plan["alerts"][0]} alert */
const isMendedHere = ({ field, code }) =>
  code === "sales_missing" || (field === "prices" && code !== "price_jump");

export default function Packages() {
  const loading = useLoad(() => get("/v1/catalog"));
  const suggestions = useLoad(() => get("/v1/interview")).data?.suggestions;
  /** @param {Promise<unknown>} saving */
  const saved = (saving) =>
    saving.then(loading.reload).then(() => announce("Your storefront is up to date."));
  return html`
    <${Heading} title="Packages" lead="What you save here shows on your storefront at once.">
      ${loading.data?.plan && html`<${Verdict} plan=${loading.data.plan} />`}
      <a class="button secondary" href="#/import">Import a price list</a>
    <//>
    <${Loaded} from=${loading}>
      ${(/** @type {Catalog} */ catalog) => {
        const menu = { ...menuOf(catalog, saved), suggestions };
        return html`
          <${NextStep} menu=${menu} />
          ${catalog.whyNoPlan && html`<${Notice} tone="warn"><p dir="auto">${catalog.whyNoPlan}</p><//>`}
          <${Alerts} alerts=${catalog.plan?.alerts.filter(isMendedHere) ?? []} mend=${() => null} />
          <div class="pair">
            <${Card} title="What you sell"><${Services} menu=${menu} place="the catalog" /><//>
            <div class="stack">
              ${catalog.plan && html`<${EarningsChart} plan=${catalog.plan} />`}
              <${Customers} segments=${catalog.segments} saved=${saved} />
              <${PriceHistory} packages=${catalog.packages} />
            </div>
          </div>`;
      }}
    <//>`;
}

/** @type {(catalog: Catalog, saved: (saving: Promise<unknown>) => Promise<void>) => Menu} */
function menuOf({ packages, segments, currency, terms, placements }, saved) {
  const groups = Object.fromEntries(segments.map((segment) => [segment.id, segment.name]));
  return {
    rows: packages,
    currency,
    weeks: terms.weeksPerYear,
    more: [
      ...COPY,
      ...WORDS,
      ...PLACING,
      ...(segments.length > 1 ? [{ name: "segmentId", label: "Mainly for", options: groups }] : []),
    ],
    priceLabel: "Price",
    whenRemoved: "It will leave your storefront.",
    canReorder: true,
    note(row) {
      const placed = placements.find((one) => one.packageId === row.id && one.isLikeForLike);
      return placed && html`<${Placed} placed=${placed} />`;
    },
    async save({ changed, added, removed, order }) {
      doubt(packages, changed, currency);
      const placed = order?.map((id, position) => [id, { position }]) ?? [];
      return saved(
        post("/v1/catalog/edits", {
          packages: { ...Object.fromEntries(placed), ...changed },
          added,
          removed,
        }),
      );
    },
  };
}

const SLIP = 4; // times a price, or that share of it
let doubted = "";

/** A slip of the finger would be public at once, so a great change is saved at the second press.
 * @type {(packages: Catalog["packages"], changed: Record<string, any>, currency: string) => void} */
function doubt(packages, changed, currency) {
  const slip = packages.find(({ id, price }) => {
    const times = Number(changed[id]?.price) / Number(price);
    return Number(price) > 0 && (times > SLIP || times < 1 / SLIP);
  });
  if (!slip) return;
  const [was, now] = [slip.price, changed[slip.id].price].map((price) => money(price, currency));
  const detail = `“${slip.name}” would go from ${was} to ${now}. If that is right, press Save again.`;
  if (detail === doubted) return;
  doubted = detail;
  throw new Problem({ code: "doubted", detail, retryable: false });
}

/** @param {{menu: Menu}} props */
function NextStep({ menu: { rows, currency, save } }) {
  const due = rows.filter((row) => row.nextPrice);
  const take = () =>
    save({
      changed: Object.fromEntries(due.map((row) => [row.id, { price: row.nextPrice }])),
      added: [],
      removed: [],
    });
  const steps = due.map(
    (row) =>
      `${row.name}: ${money(row.price, currency ?? "")} → ${money(row.nextPrice, currency ?? "")}`,
  );
  return (
    due.length > 0 &&
    html`<${Notice}>
      <p>You took a first step. The rest of the rise is waiting, for ${counted(due.length, "price")}.</p>
      <${FormButton} label="Take the rest" lead=${html`<${Lines} items=${steps} />`} fields=${[]} verb="Publish these prices" save=${take} />
    <//>`
  );
}

/** @param {{segments: Catalog["segments"], saved: (saving: Promise<unknown>) => Promise<void>}} props */
const Customers = ({ segments, saved }) =>
  html`<${Card} title="Customers" action=${html`<${FormButton} label="Add a customer group" look="quiet" fields=${SEGMENT} save=${(/** @type {object} */ fields) => saved(post("/v1/segments", fields))} />`}>
    <ul class="rows facts">
      ${segments.map(
        (segment) => html`<li key=${segment.id}>
          <div><p dir="auto">${segment.name}</p><p class="hint" dir="auto">${segment.avatar}</p></div>
          <${FormButton} label="Change" of=${segment.name} look="quiet" fields=${SEGMENT} values=${segment}
            save=${(/** @type {object} */ fields) => saved(call("PATCH", `/v1/segments/${segment.id}`, fields))} />
          <${RemoveButton} of=${segment.name} lead="Whatever you sell only to them will leave your storefront too." remove=${() => saved(call("DELETE", `/v1/segments/${segment.id}`))} />
        </li>`,
      )}
    </ul>
  <//>`;
