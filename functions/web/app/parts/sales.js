// The sales log.

import { call, get, post } from "../core/api.js";
import { day, money } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { html, useState } from "../core/view.js";
import { Card, Empty } from "./basics.js";
import { Form, FormButton, RemoveButton } from "./forms.js";
import { Paged } from "./paged.js";
import { WeekForm } from "./week-count.js";

/**
 * @typedef {import("../core/own-types.js").LiveCatalog} Catalog
 * @typedef {import("../core/types.js").Sale} Sale
 */

/**
 * @param {Catalog} catalog
 * @param {Sale} [sale] Its package may have been removed since.
 */
function fieldsFor({ packages, segments }, sale) {
  const groups = Object.fromEntries(segments.map((segment) => [segment.id, segment.name]));
  const sold = Object.fromEntries(
    packages.map((one) => [
      one.id,
      `${one.name}${segments.length > 1 ? ` (${groups[one.segmentId]})` : ""}`,
    ]),
  );
  if (sale?.packageId) sold[sale.packageId] ??= `${sale.packageName} (removed)`;
  return [
    { name: "packageId", label: "What you sold", options: { ...sold, "": "Something else" } },
    { name: "count", label: "How many", kind: "number", hint: "Left empty, one.", empty: "1" },
    { name: "day", label: "When", kind: "date", hint: "Left empty, today." },
    {
      name: "amount",
      label: "Amount in all",
      kind: "money",
      hint: "Left empty, your list price on that day.",
    },
    { name: "note", label: "Note", empty: "" },
  ];
}

/**
 * Until an amount is typed, it shows the list price for the package, count and day in the form.
 * @param {{catalog: Catalog, sale?: Sale, save: (sale: object) => Promise<unknown>, verb?: string}} props
 */
function SaleForm({ catalog, sale, save, verb }) {
  const [edited, setEdited] = useState(/** @type {Record<string, string>} */ ({}));
  const start = sale
    ? { ...sale, packageId: sale.packageId ?? "" }
    : { packageId: catalog.packages[0]?.id ?? "", count: "", day: "" };
  const { packageId, count, day } = { ...start, ...edited };
  const isListed = catalog.packages.some((one) => one.id === packageId);
  const isChanged = ["packageId", "count", "day"].some((name) => name in edited);
  const follows = !sale || (sale.isAtListPrice && sale.currency === catalog.currency && isChanged);
  const booked = Object.entries({ count: String(count).trim(), day }).filter(([, text]) => text);
  const asked =
    follows && isListed
      ? `/v1/packages/${packageId}/list-price?${new URLSearchParams(booked)}`
      : "";
  const listed = useLoad(async () => ({ asked, ...(asked && (await get(asked))) }), [asked]).data;
  // An answer to an earlier question is never shown.
  const amount = !asked ? sale?.amount : listed?.asked === asked ? listed.amount : null;
  /** @param {object} changes */
  const send = (changes) =>
    save({
      packageId: packageId || null,
      ...(isChanged && { amount: asked ? null : amount }),
      ...changes,
    });
  return html`<${Form} fields=${fieldsFor(catalog, sale)} values=${{ ...start, amount }} onEdit=${setEdited} save=${send} verb=${verb} />`;
}

/** @param {{catalog: Catalog, week: import("../core/types.js").WeekOfSales, changed: () => Promise<unknown>}} props */
export const Logging = ({ catalog, week, changed }) =>
  html`<${Card} title="What have you sold?">
    <div class="actions">
      <${FormButton} label="Log a sale" look="primary" form=${SaleForm} catalog=${catalog} verb="Log it"
        save=${(/** @type {object} */ sale) => post("/v1/sales", sale).then(changed)} />
      ${
        week.services.length > 0 &&
        html`<${FormButton} label="Count a week" form=${WeekForm} monday=${week.first} save=${changed}
          lead="Give the week's total of each. Shingle adds only those that are not logged yet, at your list prices." />`
      }
    </div>
    <p class="hint" role="status">${week.inWords[0]}</p>
    <p class="hint"><a href="#/import">Import your sales</a> from a till, a card reader or a diary.</p>
  <//>`;

/** @param {Sale} sale An add-on's id has a number after its booking's. */
const isAddOn = (sale) => Boolean(sale.bookingId) && !sale.id.endsWith(sale.bookingId ?? "");

/** @param {Sale} sale */
const nameOf = (sale) => sale.packageName ?? "Other work";

/**
 * Each sale by itself, or a booking's service followed by its add-ons.
 * @param {{items: Sale[], next: string | null}} page
 */
function asJobs({ items, next }) {
  const together = Map.groupBy(items, (sale) => `${sale.day} ${sale.bookingId ?? sale.id}`);
  const jobs = [...together.values()].map((parts) => parts.toReversed());
  // A page can end between add-ons and their service, and half a job would have the wrong total.
  const isCut = next && jobs.length > 1 && isAddOn(jobs[jobs.length - 1][0]);
  return { items: isCut ? jobs.slice(0, -1) : jobs, next };
}

/** @param {{catalog: Catalog, pages: ReturnType<typeof import("./paged.js").usePages>, changed: () => Promise<unknown>}} props */
export function Sales({ catalog, pages, changed }) {
  /** @param {Sale} sale */
  function row(sale) {
    const [path, name] = [`/v1/sales/${sale.id}`, nameOf(sale)];
    const when = `${sale.countedTo ? "Counted from " : ""}${day(sale.day)}`;
    return html`<li key=${sale.id}>
      <div>
        <strong>${sale.count > 1 && `${sale.count} × `}<bdi>${name}</bdi>, ${money(sale.amount, sale.currency)}</strong>
        <p class="hint" dir="auto">${[when, sale.segmentName, sale.note].filter(Boolean).join(" · ")}</p>
      </div>
      <${FormButton} label="Edit" of="the sale of ${name}" look="quiet" form=${SaleForm} catalog=${catalog} sale=${sale}
        save=${(/** @type {object} */ edit) => call("PATCH", path, edit).then(changed)} />
      <${RemoveButton} of="the sale of ${name}" lead="It will no longer count." remove=${() => call("DELETE", path).then(changed)} />
    </li>`;
  }
  /** @param {Sale[]} parts */
  function job(parts) {
    const [first, ...addOns] = parts;
    if (addOns.length === 0) return row(first);
    const total = parts.reduce((sum, part) => sum + Number(part.amount), 0).toFixed(4);
    return html`<li key=${first.id}><div>
      <strong>${first.count > 1 && `${first.count} × `}<bdi>${nameOf(first)} with ${addOns.map(nameOf).join(" and ")}</bdi>, ${money(total, first.currency)}</strong>
      <p class="hint" dir="auto">${[day(first.day), first.segmentName].filter(Boolean).join(" · ")}</p>
      <details class="small"><summary>See or change its parts</summary><ul class="rows">${parts.map(row)}</ul></details>
    </div></li>`;
  }
  return html`<${Card} title="Sales">
    <${Paged} pages=${{ ...pages, data: pages.data && asJobs(pages.data) }} empty=${html`<${Empty} title="Nothing logged yet">A booking that you mark done is logged for you. Log any other sale above.<//>`}>${job}<//>
  <//>`;
}
