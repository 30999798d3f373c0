// The sales log.

import { call, post } from "../core/api.js";
import { day, money } from "../core/format.js";
import { html } from "../core/view.js";
import { Card, Empty } from "./basics.js";
import { FormButton, RemoveButton } from "./forms.js";
import { Paged, usePages } from "./paged.js";

/** @param {import("../core/types.js").Catalog} catalog */
function fieldsFor({ packages, segments, currency }) {
  const groups = Object.fromEntries(segments.map((segment) => [segment.id, segment.name]));
  const sold = packages.map((one) => [
    one.id,
    `${one.name}, ${money(one.price, currency)}${segments.length > 1 ? ` (${groups[one.segmentId]})` : ""}`,
  ]);
  return [
    {
      name: "packageId",
      label: "What you sold",
      options: { ...Object.fromEntries(sold), "": "Something else" },
    },
    { name: "count", label: "How many", kind: "number", hint: "Left empty, one.", empty: "1" },
    { name: "amount", label: "Amount in all", kind: "money", hint: "Left empty, your list price." },
    { name: "day", label: "When", kind: "date", hint: "Left empty, today." },
    { name: "note", label: "Note", empty: "" },
  ];
}

/** @param {{catalog: import("../core/types.js").Catalog, onChange: () => Promise<void>}} props */
export function Sales({ catalog, onChange }) {
  const [pages, fields] = [usePages("/v1/sales"), fieldsFor(catalog)];
  const changed = () => Promise.all([pages.reload(), onChange()]);
  const log = html`<${FormButton} label="Log a sale" look="primary" fields=${fields} verb="Log it"
    save=${(/** @type {object} */ sale) => post("/v1/sales", sale).then(changed)} />`;
  /** @param {import("../core/types.js").Sale} sale */
  function row(sale) {
    const [path, name] = [`/v1/sales/${sale.id}`, sale.packageName ?? "Other work"];
    return html`<li key=${sale.id}>
      <div>
        <strong>${sale.count > 1 && `${sale.count} × `}<bdi>${name}</bdi>, ${money(sale.amount, sale.currency)}</strong>
        <p class="hint" dir="auto">${[day(sale.day), sale.segmentName, sale.note].filter(Boolean).join(" · ")}</p>
      </div>
      <${FormButton} label="Edit" of="the sale of ${name}" look="quiet" fields=${fields} values=${{ ...sale, packageId: sale.packageId ?? "" }}
        save=${(/** @type {object} */ edit) => call("PATCH", path, edit).then(changed)} />
      <${RemoveButton} of="the sale of ${name}" lead="It will no longer count." remove=${() => call("DELETE", path).then(changed)} />
    </li>`;
  }
  return html`<${Card} title="Sales" action=${log}>
    <${Paged} pages=${pages} empty=${html`<${Empty} title="Nothing logged yet">Your progress counts only what you log here.<//>`}>${row}<//>
  <//>`;
}
