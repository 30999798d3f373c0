// The editor for what an owner sells. The interview, imports and Packages all use it.
import { duration, figure, money, priceOf, TIERS, typed } from "../core/format.js";
import { useDraft } from "../core/hooks.js";
import { html, useState } from "../core/view.js";
import { Button, Dialog, Do } from "./basics.js";
import { Counts } from "./counts.js";
import { FormButton } from "./forms.js";
import { ServiceForm, startOf } from "./service-form.js";
import { countOf, headingsOf, kindOf, PERIODS, rowsFrom } from "./service-rows.js";

/**
 * @typedef {import("./service-form.js").Menu} Menu
 * @typedef {import("./service-rows.js").Row} Row
 * @typedef {import("./service-rows.js").Heading} Heading
 * @typedef {{rows: Row[], draft: import("./service-form.js").Draft}} Editing
 */

const NOUNS = {
  service: "a service",
  extra: "an extra",
  pass: "a block or pass",
  bundle: "a bundle",
};
const TAGS = { service: "", extra: "Extra", pass: "Pass", bundle: "Bundle" };
const NOTHING = { changed: {}, added: [], removed: [] };

/** @param {{menu: Menu, place: string}} props `place` keeps what is half typed there over a reload. */
export function Services({ menu, place }) {
  const [editing, setEditing] = useDraft(
    `service in ${place}`,
    /** @type {Editing | null} */ (null),
  );
  const [mode, setMode] = useState("");
  const headings = headingsOf(menu.rows);
  const open = (/** @type {Row[]} */ rows) => setEditing({ rows, draft: startOf(rows, menu) });
  const close = () => setEditing(null);
  const names = new Set(menu.rows.map((row) => (row.optionOf ?? row.name).toLowerCase()));
  const starters = (menu.suggestions?.services ?? []).filter(
    (one) =>
      !names.has(one.name.toLowerCase()) &&
      (!one.passFor || menu.rows.some((row) => row.name === one.passFor)),
  );
  const chips = html`<div class="actions">${starters.map((one) => html`<${Button} look="chip" onClick=${() => open(rowsFrom(one))}>+ ${one.name}<//>`)}</div>`;
  const kinds = Object.entries(NOUNS).filter(
    ([kind]) => kind === "service" || menu.rows.length > 0,
  );
  return html`
    <div class="stack services">
      ${headings.map((heading, n) => html`<${Section} key=${heading.title} menu=${menu} headings=${headings} n=${n} open=${open} isMoving=${mode === "order"} />`)}
      ${
        starters.length > 0 &&
        html`<details open=${menu.rows.length < 3 || null}><summary>Usual in your trade</summary>${chips}</details>`
      }
      <div class="actions ${menu.isFixed ? "gone" : ""}">
        ${kinds.map(
          ([kind, noun]) => html`<${Button} look=${kind === "service" ? "secondary" : "quiet"}
            onClick=${() => open([{ id: "", name: "", kind, category: menu.rows.at(-1)?.category }])}>Add ${noun}<//>`,
        )}
        ${menu.rows.length > 1 && html`<${Button} look="quiet" onClick=${() => setMode("counts")}>All times and counts<//>`}
        ${menu.canReorder && menu.rows.length > 1 && html`<${Button} look="quiet" aria-pressed=${mode === "order"} onClick=${() => setMode(mode ? "" : "order")}>${mode === "order" ? "Stop arranging" : "Arrange"}<//>`}
      </div>
    </div>
    ${
      editing &&
      html`<${Dialog} title=${editing.rows[0].id ? `Change ${editing.rows[0].optionOf ?? editing.rows[0].name}` : `Add ${NOUNS[editing.draft.kind]}`} onClose=${close}>
        <${ServiceForm} menu=${menu} ...${editing} onDraft=${(/** @type {Editing["draft"]} */ draft) => setEditing({ ...editing, draft })} onDone=${close} />
      <//>`
    }
    ${mode === "counts" && html`<${Dialog} title="Times and counts" onClose=${() => setMode("")}><${Counts} menu=${menu} onDone=${() => setMode("")} /><//>`}`;
}

/** @type {<T>(list: T[], n: number) => T[]} */
const raised = (list, n) => list.toSpliced(n - 1, 2, list[n], list[n - 1]);

/** @param {{menu: Menu, headings: Heading[], n: number, open: (rows: Row[]) => void, isMoving: boolean}} props */
function Section({ menu, headings, n, open, isMoving }) {
  const { title, items } = headings[n];
  /** @type {(name: string, arranged: () => Heading[]) => unknown} */
  const up = (name, arranged) => {
    const order = () =>
      arranged().flatMap((one) => one.items.flatMap((item) => item.rows.map((row) => row.id)));
    return html`<${Do} look="quiet" work=${() => menu.save({ ...NOTHING, order: order() })}>Move up<span class="unseen"> ${name}</span><//>`;
  };
  const rename = (/** @type {object} */ fields) =>
    menu.save({
      ...NOTHING,
      changed: Object.fromEntries(
        items.flatMap((item) => item.rows.map((row) => [row.id, fields])),
      ),
    });
  return html`
    <div>
      ${
        (title || headings.length > 1) &&
        html`<div class="spread">
          <p class="eyebrow" dir="auto">${title ?? "No heading"}</p>
          ${
            isMoving &&
            html`<div>
              <${FormButton} label="Rename" of=${title ?? "the heading"} look="quiet" fields=${[{ name: "category", label: "Heading" }]} values=${{ category: title }} save=${rename} />
              ${n > 0 && up(title ?? "those with no heading", () => raised(headings, n))}
            </div>`
          }
        </div>`
      }
      <ul class="rows facts">
        ${items.map(
          (item, at) => html`<li key=${item.rows[0].id}>
            <div>
              <p dir="auto"><strong>${item.name || "No name"}</strong> <${Tags} row=${item.rows[0]} /></p>
              ${item.rows.map((row) => html`<p class="hint" dir="auto">${summaryOf(row, menu)} ${menu.note?.(row)}</p>`)}
            </div>
            ${
              isMoving
                ? at > 0 &&
                  up(item.name, () => headings.with(n, { title, items: raised(items, at) }))
                : !menu.isFixed &&
                  html`<${Button} look="quiet" onClick=${() => open(item.rows)}>Change<span class="unseen"> ${item.name}</span><//>`
            }
          </li>`,
        )}
      </ul>
    </div>`;
}

/** @param {{row: Record<string, any>}} props */
export function Tags({ row }) {
  const tag = row.tier ? TIERS[row.tier] : TAGS[kindOf(row)];
  return tag && html`<span class="tag">${tag}</span>`;
}

/** @type {(row: Row, menu: Menu) => string} */
function summaryOf(row, { currency, weeks }) {
  const count = countOf(row, weeks);
  const facts = [
    priceOf(row, row.currency ?? currency) || "no price yet",
    row.minimumUnits &&
      `minimum ${row.per === "hour" ? duration(Number(row.minimumUnits)) : figure(row.minimumUnits)}`,
    row.maximumUnits && `up to ${figure(row.maximumUnits)}`,
    row.covers
      ? `prepays ${figure(row.covers.units)} × ${row.covers.package}`
      : duration(Number(row.hours) + Number(row.unseenHours ?? 0)) ||
        (kindOf(row) === "service" && "no time yet"),
    count !== null && `${figure(count)} ${PERIODS[row.salesPeriod ?? "year"]}`,
    Number(row.directCost) > 0 &&
      `costs you ${currency ? money(row.directCost, row.currency ?? currency) : typed(row.directCost, true)}`,
  ];
  return `${row.option ? `${row.option}: ` : ""}${facts.filter(Boolean).join(" · ")}`;
}
