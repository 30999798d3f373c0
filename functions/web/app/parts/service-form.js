// One service, with its sizes, or one extra, pass or bundle.
import { money, TIERS, UNITS } from "../core/format.js";
import { useAction } from "../core/hooks.js";
import { html } from "../core/view.js";
import { Button, Trouble } from "./basics.js";
import { asSent, asTyped, Field, RemoveButton } from "./forms.js";
import { changesFrom, draftOf, keepingItsPlace, kindOf } from "./service-rows.js";

/**
 * @typedef {import("./forms.js").FieldSpec} FieldSpec
 * @typedef {import("./service-rows.js").Draft & {more: Record<string, string>}} Draft
 * @typedef {import("./service-rows.js").Row} Row
 * @typedef {object} Menu Wherever the services are kept: the answers, an import or the catalog.
 * @property {Row[]} rows
 * @property {string | null} currency
 * @property {number} weeks
 * @property {(changes: import("./service-rows.js").Changes) => Promise<unknown>} save
 * @property {FieldSpec[]} more What else can be said of a service there.
 * @property {string} priceLabel
 * @property {string} whenRemoved
 * @property {import("../core/types.js").Suggestions} [suggestions]
 * @property {boolean} [isClosed] It takes no new rows.
 * @property {boolean} [isFixed] It can only be read.
 * @property {boolean} [canReorder]
 * @property {(row: Row) => unknown} [note]
 * @typedef {{menu: Menu, draft: Draft, set: (changes: Partial<Draft>) => void, error: (name: string) => string | undefined}} Props
 */

export const TIMES = ["15 min", "30 min", "45 min", "1 hr", "1 hr 30 min", "2 hr", "3 hr", "4 hr"];
const SPANS = { week: "week", month: "month", year: "year" };
const PRICING = {
  exact: "Exactly this",
  from: "From this",
  range: "A range",
  request: "On request",
};
/** @type {Record<string, string>} What one job's units are called, where the owner must say. */
const USUAL = {
  person: "How many come, usually",
  sqft: "A usual area, in sq ft",
  day: "Days in a usual booking",
  other: "How many in a usual job",
};
/** @type {Record<string, string>} */
const COUNTED = {
  person: "Count classes or events, not people.",
  hour: "Count visits, not hours.",
  week: "Each week that a client pays counts as one.",
  month: "Each month that a client pays counts as one.",
};
/** @type {FieldSpec[]} */
export const WORDS = [
  { name: "description", label: "Description", kind: "long", empty: "" },
  { name: "features", label: "What is included", kind: "lines", hint: "One on each line." },
];
/** @type {FieldSpec[]} */
export const PLACING = [
  { name: "bookingType", label: "Clients book", options: { TIMESLOT: "A time", DATE: "A day" } },
  { name: "tier", label: "One of a choice of tiers", options: { "": "No", ...TIERS } },
];

/** @type {(rows: Row[], menu: Menu) => Draft} */
export const startOf = (rows, menu) => ({ ...draftOf(rows, menu.weeks), more: {} });

/** @param {{menu: Menu, rows: Row[], draft: Draft, onDraft: (draft: Draft) => void, onDone: () => void}} props */
export function ServiceForm({ menu, rows, draft, onDraft, onDone }) {
  const { run, isBusy, problem } = useAction();
  const { kind, common, isSized } = draft;
  const shown = new Set();
  /** @type {Props} */
  const props = {
    menu,
    draft,
    set: (changes) => onDraft({ ...draft, ...changes }),
    error(name) {
      const found = problem?.about(name);
      if (found) shown.add(name);
      return found;
    },
  };
  const canBeTier = (kind === "service" || kind === "bundle") && !isSized;
  const more = menu.more.filter((field) => field.name !== "tier" || canBeTier);
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    run(async () => {
      const touched = more.filter((field) => field.name in draft.more);
      const sent = Object.fromEntries(
        touched.map((field) => [field.name, asSent(field, draft.more[field.name])]),
      );
      const changes = changesFrom(draft, draftOf(rows, menu.weeks), menu.rows, sent);
      changes.added = changes.added.map((row) => ({
        ...(more.some((one) => one.name === "bookingType") && {
          bookingType: rows[0].bookingType ?? undefined,
        }),
        ...row,
      }));
      await menu.save(menu.canReorder ? keepingItsPlace(changes, rows, menu.rows) : changes);
      onDone();
    });
  }
  const headings = [
    ...new Set(
      [...menu.rows, ...(menu.suggestions?.services ?? [])].flatMap((row) => row.category || []),
    ),
  ];
  const remove = () =>
    menu.save({ changed: {}, added: [], removed: rows.map((row) => row.id) }).then(onDone);
  const fields = html`
    ${commonField(props, { name: "name", label: "Name", isRequired: true })}
    ${commonField(props, { name: "category", label: "Heading on your menu", usual: headings })}
    ${
      (kind === "service" || kind === "extra") &&
      html`<div class="choices"><label>
        <input type="checkbox" checked=${kind === "extra"} onChange=${() => props.set({ kind: kind === "extra" ? "service" : "extra" })} />It is an extra, added to another service
      </label></div>`
    }
    ${kind === "extra" && html`<p class="hint">Clients can leave an extra unticked. A fee that they must pay, like a call-out, belongs in your terms, which they see before they ask, or in your prices.</p>`}
    ${kind === "pass" && covering(props)}
    ${kind === "bundle" && holding(props)}
    ${commonField(props, { name: "per", label: "Charged", options: UNITS })}
    ${commonField(props, { name: "pricing", label: "Clients see", options: PRICING, hint: common.pricing === "request" ? "Give a typical price. It stays private." : "" })}
    ${kind !== "pass" && units(props)}
    ${
      kind !== "pass" &&
      !menu.isClosed &&
      html`<div class="choices"><label>
        <input type="checkbox" checked=${isSized} onChange=${() => props.set({ isSized: !isSized })} />It comes in sizes, each with its price
      </label></div>`
    }
    ${isSized ? grid(props) : single(props)}
    ${
      kind !== "pass" &&
      html`
        ${commonField(props, { name: "unseen", label: "Time they do not see", kind: "number", usual: TIMES, hint: `For each: ${menu.suggestions?.unseen ?? "travel and admin"}.` }, "unseenHours")}
        ${commonField(props, { name: "directCost", label: "What one costs you", kind: "money", hint: "Materials, fuel, room hire." })}`
    }
    ${
      more.length > 0 &&
      html`<details open=${more.some((field) => problem?.about(field.name)) || null}>
        <summary>More about it</summary>
        <div class="form">
          ${more.map(
            (
              field,
            ) => html`<${Field} ...${field} error=${props.error(field.name)} value=${draft.more[field.name] ?? asTyped(field, rows[0][field.name])}
              onValue=${(/** @type {string} */ value) => props.set({ more: { ...draft.more, [field.name]: value } })} />`,
          )}
        </div>
      </details>`
    }`;
  return html`
    <form class="form" onSubmit=${submit}>
      ${fields}
      ${shown.size === 0 ? html`<${Trouble} problem=${problem} />` : html`<p class="error">Not saved yet: see what is marked above.</p>`}
      <div class="actions"><${Button} type="submit" look="primary" isBusy=${isBusy}>Save<//></div>
    </form>
    ${rows[0].id && html`<div><${RemoveButton} of=${draftOf(rows, 1).common.name} lead=${whenRemoved(menu, rows)} remove=${remove} /></div>`}`;
}

/** @type {(menu: Menu, rows: Row[]) => string} */
function whenRemoved(menu, rows) {
  const isGoing = (/** @type {{package: string}} */ part) =>
    rows.some((row) => row.name === part.package);
  const bundles = menu.rows.filter((row) => row.parts?.some(isGoing)).map((row) => `“${row.name}”`);
  return bundles.length
    ? `${menu.whenRemoved} It is part of ${bundles.join(" and ")}, which would stay on sale at the same price, with no parts listed.`
    : menu.whenRemoved;
}

/** @type {(props: Props, field: FieldSpec, sentAs?: string) => unknown} */
const commonField = ({ draft: { common }, set, error }, field, sentAs = field.name) =>
  html`<${Field} ...${field} value=${common[field.name]} error=${error(sentAs)}
    onValue=${(/** @type {string} */ value) => set({ common: { ...common, [field.name]: value } })} />`;

/** @type {(props: Props, n: number, field: FieldSpec & {of?: string, error?: string}) => unknown} */
const sizeField = ({ draft: { sizes }, set }, n, field) =>
  html`<${Field} ...${field} value=${sizes[n][field.name]}
    onValue=${(/** @type {string} */ value) => set({ sizes: sizes.with(n, { ...sizes[n], [field.name]: value }) })} />`;

/** @param {Props} props */
function units(props) {
  const { per } = props.draft.common;
  const minimum = commonField(props, {
    name: "minimumUnits",
    label: per === "hour" ? "Minimum hours" : "The least you charge for",
    kind: "count",
  });
  if (!USUAL[per]) return per === "hour" && minimum;
  return html`
    ${commonField(props, { name: "unitsPerSale", label: USUAL[per], kind: "count" })}${minimum}
    ${commonField(props, { name: "maximumUnits", label: "The most you take", kind: "count", hint: per === "person" ? "For a class, its places. Left empty, no limit." : "Left empty, no limit." })}
    ${per !== "sqft" && commonField(props, { name: "unitName", label: "Your word for one", hint: "Such as dog, night or window." })}`;
}

/** @param {Props} props */
function countHint({ draft: { kind, common, parts }, menu }) {
  if (kind === "bundle" && parts[0]) return `If it is new, these come out of “${parts[0]}”.`;
  const hasPass = menu.rows.some((row) => row.covers?.package === common.name);
  const onPass = hasPass || menu.suggestions?.services.some((one) => one.passFor === common.name);
  return [COUNTED[common.per], onPass && "Include those on a block or a pass."]
    .filter(Boolean)
    .join(" ");
}

/** @param {Props} props */
function single(props) {
  const { menu, error, draft } = props;
  const { kind, common } = draft;
  const hint = kind === "bundle" ? "Leave it empty to have it priced from its parts." : "";
  const time = common.per === "hour" ? "A usual visit" : "Time with the client";
  return html`
    ${sizeField(props, 0, { name: "price", label: menu.priceLabel, kind: "money", hint, error: error("price") })}
    ${common.pricing === "range" && sizeField(props, 0, { name: "priceHigh", label: "Up to", kind: "money", error: error("priceHigh") })}
    ${kind !== "pass" && sizeField(props, 0, { name: "time", label: time, kind: "number", usual: TIMES, hint: `Like 45 min or 2 hr.${kind === "extra" ? " It makes the visit that much longer." : ""}`, error: error("hours") })}
    <div class="form">
      ${sizeField(props, 0, { name: "count", label: "How many you sell", kind: "count", hint: countHint(props), error: error("salesPerYear") })}
      ${commonField(props, { name: "period", label: "In a usual", options: SPANS })}
    </div>`;
}

/** @param {Props} props */
function grid(props) {
  const { draft, set, menu } = props;
  const { sizes, common } = draft;
  /** @type {FieldSpec[]} */
  const columns = [
    { name: "option", label: "Size" },
    { name: "price", label: "Price", kind: "money" },
    ...(common.pricing === "range"
      ? [/** @type {FieldSpec} */ ({ name: "priceHigh", label: "Up to", kind: "money" })]
      : []),
    { name: "time", label: "Time", usual: TIMES },
    { name: "count", label: "How many", kind: "count" },
  ];
  const blank = { id: "", option: "", price: "", priceHigh: "", time: "", count: "" };
  return html`
    ${commonField(props, { name: "period", label: "Count sales by the", options: SPANS, hint: countHint(props) })}
    <fieldset class="field grid">
      <legend>Sizes</legend>
      ${sizes.map(
        (size, n) => html`<div class="cells size" key=${n}>
          ${columns.map((column) => sizeField(props, n, { ...column, of: size.option || `size ${n + 1}` }))}
          ${sizes.length > 1 && html`<${Button} look="quiet" aria-label="Remove ${size.option || `size ${n + 1}`}" onClick=${() => set({ sizes: sizes.toSpliced(n, 1) })}>✕<//>`}
        </div>`,
      )}
      ${!menu.isClosed && html`<div><${Button} look="quiet" onClick=${() => set({ sizes: [...sizes, blank] })}>Add a size<//></div>`}
    </fieldset>`;
}

/** @param {Props} props */
function covering(props) {
  const services = props.menu.rows.filter((row) => !row.covers);
  const options = {
    "": "Choose…",
    ...Object.fromEntries(services.map((row) => [row.name, row.name])),
  };
  return html`
    ${commonField(props, { name: "covers", label: "It prepays", options, isRequired: true }, "package")}
    ${commonField(props, { name: "units", label: "How many of them", kind: "count", isRequired: true, hint: "For a membership, how many a member uses." })}`;
}

/** @param {Props} props */
function holding({ menu, draft: { parts }, set }) {
  const singles = menu.rows.filter((row) => ["service", "extra"].includes(kindOf(row)));
  /** @param {string} name */
  const toggled = (name) =>
    parts.includes(name) ? parts.filter((one) => one !== name) : [...parts, name];
  return html`<fieldset class="field choices">
    <legend>It is made of (tick the main one first)</legend>
    ${singles.map(
      (row) => html`<label>
        <input type="checkbox" checked=${parts.includes(row.name)} required=${parts.length === 0} onChange=${() => set({ parts: toggled(row.name) })} />
        <bdi>${row.name}</bdi> ${row.price !== null && menu.currency && html`<span class="hint">${money(row.price, menu.currency)}</span>`}
      </label>`,
    )}
  </fieldset>`;
}
