// What Shingle knows and still needs. Each answer can be changed where it stands.
import { call } from "../core/api.js";
import { counted, figure, money, percent } from "../core/format.js";
import { html, useEffect, useRef, useState } from "../core/view.js";
import { Button } from "./basics.js";
import { Form, FormButton, RemoveButton } from "./forms.js";
import { PACKAGE, SEGMENT } from "./offer-fields.js";

/**
 * @typedef {import("./forms.js").FieldSpec} FieldSpec
 * @typedef {{answers: Record<string, any>, completeness: {completenessPercent: number, isComplete: boolean, missingFields: {fieldName: string, isRequired: boolean, why: string}[]}}} Interview
 * @typedef {{interview: Interview, save: (changes: object) => Promise<void>}} Props
 */

/** @type {FieldSpec[]} */
const FACTS = [
  { name: "businessType", label: "What you do" },
  { name: "location", label: "Where" },
  { name: "incomeGoal", label: "Income goal", hint: "Such as 4,000 a month take-home." },
  { name: "businessName", label: "Business name" },
  {
    name: "contactLink",
    label: "How to reach you",
    hint: "An email, a phone number or a booking page.",
  },
  { name: "differentiator", label: "What sets you apart", kind: "long" },
  { name: "currency", label: "Currency", hint: "Such as USD, GBP or EUR." },
  { name: "taxRate", label: "Tax on profit", kind: "percent" },
  { name: "overheadPerYear", label: "Running costs a year", kind: "money" },
  { name: "billableHoursPerWeek", label: "Paid hours a week", kind: "number" },
  { name: "weeksPerYear", label: "Working weeks a year", kind: "number" },
  { name: "maxSalesPerYear", label: "Most sales a year", kind: "number" },
];

const { name, price, per, hours, directCost, unitsPerSale, features } = PACKAGE;
const SERVICE = [
  name,
  { ...price, label: "Today's price", isRequired: false },
  per,
  hours,
  directCost,
  unitsPerSale,
  features,
];

/** @param {{interview: Interview, onSaved: (interview: Interview) => void}} props */
export function Answers({ interview, onSaved }) {
  const { completenessPercent, isComplete } = interview.completeness;
  const shared = {
    interview,
    save: async (/** @type {object} */ changes) =>
      onSaved(await call("PATCH", "/v1/interview", changes)),
  };
  return html`
    <progress max="100" value=${completenessPercent} aria-label="How much Shingle knows" />
    <p class="hint">${isComplete ? "That is enough to build on." : "The ones marked as needed come first."}</p>
    <ul class="rows facts">${FACTS.slice(0, 3).map((field) => html`<${Fact} field=${field} ...${shared} />`)}</ul>
    <${Entries} list="currentServices" title="Services" noun="a service" fields=${SERVICE} ...${shared} />
    ${interview.answers.desiredServices.length > 0 && html`<${Entries} list="desiredServices" title="New services" noun="a new service" fields=${SERVICE} ...${shared} />`}
    <${Entries} list="customerSegments" title="Customers" noun="a customer group" fields=${SEGMENT} ...${shared} />
    <ul class="rows facts">${FACTS.slice(3).map((field) => html`<${Fact} field=${field} ...${shared} />`)}</ul>`;
}

/**
 * @param {FieldSpec} field
 * @param {Interview["answers"]} answers
 */
function inWords({ name, kind }, answers) {
  const value = answers[name];
  if (value === null) return null;
  if (name === "incomeGoal") {
    return `${money(value.amount, value.currency)} a ${value.period} ${value.kind === "revenue" ? "revenue" : "take-home"}`;
  }
  if (kind === "money" && answers.currency) return money(value, answers.currency);
  return kind === "percent" ? percent(value) : String(value).replace(/^(mailto|tel):/, "");
}

/** @param {{interview: Interview, name: string}} props */
const Needed = ({ interview, name }) =>
  interview.completeness.missingFields.some(
    (missing) => missing.fieldName === name && missing.isRequired,
  ) && html`<span class="tag warn">Needed</span>`;

/** @param {Props & {field: FieldSpec}} props */
function Fact({ field, interview, save }) {
  const [isEditing, setEditing] = useState(/** @type {boolean | null} */ (null));
  const row = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    /** @type {HTMLElement | null | undefined} */
    const control = row.current?.querySelector("input, textarea, button");
    if (isEditing !== null) control?.focus();
  }, [isEditing]);
  const shown = inWords(field, interview.answers);
  const values = field.name === "incomeGoal" ? { incomeGoal: shown } : interview.answers;
  const saveAndClose = (/** @type {object} */ changes) =>
    save(changes).then(() => setEditing(false));
  return html`<li ref=${row}>
    ${
      isEditing
        ? html`<${Form} fields=${[field]} values=${values} save=${saveAndClose}>
            <${Button} look="quiet" onClick=${() => setEditing(false)}>Cancel<//>
          <//>`
        : html`
          <div><p class="hint">${field.label} <${Needed} interview=${interview} name=${field.name} /></p>${shown && html`<p dir="auto">${shown}</p>`}</div>
          <${Button} look="quiet" onClick=${() => setEditing(true)}>${shown ? "Change" : "Add"}<span class="unseen"> ${field.label}</span><//>`
    }
  </li>`;
}

/** @param {Props & {list: string, title: string, noun: string, fields: FieldSpec[]}} props */
function Entries({ list, title, noun, fields, interview, save }) {
  const { answers } = interview;
  /** @type {any[]} */
  const entries = answers[list];
  /** @param {any} entry */
  const summary = (entry) =>
    entry.avatar ??
    [
      entry.price &&
        (answers.currency ? money(entry.price, answers.currency) : figure(entry.price)),
      entry.hours && counted(Number(entry.hours), "hour"),
    ]
      .filter(Boolean)
      .join(" · ");
  return html`
    <div class="spread">
      <h3>${title} <${Needed} interview=${interview} name=${list} /></h3>
      <${FormButton} label="Add" of=${noun} look="quiet" fields=${fields} save=${(/** @type {object} */ added) => save({ [list]: [...entries, added] })} />
    </div>
    <ul class="rows facts">
      ${entries.map(
        (entry, n) => html`<li key=${n}>
          <div><p dir="auto">${entry.name}</p><p class="hint" dir="auto">${summary(entry)}</p></div>
          <${FormButton} label="Change" of=${entry.name} look="quiet" fields=${fields} values=${entry}
            save=${(/** @type {object} */ changes) => save({ [list]: entries.with(n, { ...entry, ...changes }) })} />
          <${RemoveButton} of=${entry.name} lead="It will be left out of your next proposal." remove=${() => save({ [list]: entries.toSpliced(n, 1) })} />
        </li>`,
      )}
    </ul>`;
}
