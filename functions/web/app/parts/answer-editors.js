// The editor for each answer, wherever it is opened from: the chat, the panel or a warning.
import { call, get, post } from "../core/api.js";
import { money, percent, whole } from "../core/format.js";
import { useLoad } from "../core/hooks.js";
import { go } from "../core/routes.js";
import { html, useState } from "../core/view.js";
import { Button, Dialog, Do, Loaded } from "./basics.js";
import { Currency } from "./currency.js";
import { Form } from "./forms.js";
import { Costs, Helpers, salesTaxIn, Tax, taxInWords } from "./outgoings.js";
import { PLACING, WORDS } from "./service-form.js";
import { kindOf, USUAL_WEEKS } from "./service-rows.js";
import { Services } from "./services.js";

/**
 * @typedef {import("../core/types.js").Interview} Interview
 * @typedef {import("./forms.js").FieldSpec & {name: keyof Interview["answers"], Editor?: unknown, note?: (answers: Interview["answers"]) => unknown, shown?: (answers: Interview["answers"]) => string | null}} Fact
 */

const LISTS = /** @type {const} */ (["currentServices", "desiredServices"]);

/** @type {(amount: string, answers: Interview["answers"]) => string} */
const amountIn = (amount, { currency }) => (currency ? whole(amount, currency) : amount);

/** @type {Fact[]} */
export const FACTS = [
  { name: "businessType", label: "What you do" },
  { name: "location", label: "Where" },
  {
    name: "incomeGoal",
    label: "Income goal",
    hint: "Such as 4,000 a month after tax. Wages from a job do not count towards it.",
    note: ({ incomeGoal: goal }) =>
      ["week", "fortnight"].includes(goal?.period ?? "") &&
      "Counted for all 52 weeks, your weeks off too. If you meant less, give it by the year.",
    shown: ({ incomeGoal: goal }) =>
      goal &&
      `${money(goal.amount, goal.currency)} a ${goal.period} ${goal.kind === "revenue" ? "revenue" : "take-home"}`,
  },
  { name: "businessName", label: "Business name" },
  {
    name: "contactLink",
    label: "How to reach you",
    hint: "An email, a phone number or a booking page.",
  },
  { name: "differentiator", label: "Opening line", kind: "long" },
  {
    name: "terms",
    label: "Your terms",
    kind: "lines",
    hint: "Deposits, call-out fees, cancelling. One on each line. A fee here is not added to a total.",
    shown: ({ terms }) => terms.join(" "),
  },
  { name: "currency", label: "Currency", Editor: Currency },
  { name: "taxRate", label: "Tax", Editor: Tax, shown: taxInWords },
  {
    name: "overheadPerYear",
    label: "Running costs and fees",
    Editor: Costs,
    shown: (answers) =>
      [
        answers.overheadPerYear && `${amountIn(answers.overheadPerYear, answers)} a year`,
        answers.paymentFeeRate && `${percent(answers.paymentFeeRate)} in fees`,
        answers.salesTaxRate && `${percent(answers.salesTaxRate)} ${salesTaxIn(answers.currency)}`,
      ]
        .filter(Boolean)
        .join(", "),
  },
  {
    name: "billableHoursPerWeek",
    label: "Your hours a week for jobs",
    kind: "count",
    hint: "With their travel and admin.",
  },
  { name: "weeksPerYear", label: "Working weeks a year", kind: "count" },
  {
    name: "helpers",
    label: "Paid help",
    Editor: Helpers,
    shown: ({ helpers }) => helpers.map((one) => `${one.hoursPerWeek} hours a week`).join(", "),
  },
  {
    name: "currentRevenue",
    label: "What clients paid you last year",
    kind: "money",
    hint: "The whole year's takings.",
    shown: (answers) => answers.currentRevenue && amountIn(answers.currentRevenue, answers),
  },
  { name: "maxSalesPerYear", label: "If just starting: most jobs a year", kind: "count" },
];
/** @type {Record<string, string>} Answers that are edited with another. */
const EDITED_WITH = { tax: "taxRate", salesTaxRate: "overheadPerYear" };

/** @type {(fact: Fact, answers: Interview["answers"]) => string | null} */
export const inWords = ({ name, shown }, answers) =>
  shown
    ? shown(answers)
    : answers[name] === null
      ? null
      : String(answers[name]).replace(/^(mailto|tel):/, "");

/** @param {{fact: Fact, interview: Interview, save: (changes: object) => Promise<unknown>, verb?: string, isLive?: boolean, children?: unknown}} props */
export function FactEditor({ fact, interview, isLive, ...form }) {
  if (fact.Editor)
    return html`<${fact.Editor} interview=${interview} isLive=${isLive} ...${form} />`;
  const values =
    fact.name === "incomeGoal"
      ? { incomeGoal: inWords(fact, interview.answers) }
      : interview.answers;
  return html`<${Form} fields=${[fact]} values=${values} ...${form} />`;
}

/**
 * @param {Interview} interview
 * @param {(interview: Interview) => void} onSaved
 * @returns {import("./service-form.js").Menu}
 */
export function menuInAnswers({ answers, suggestions }, onSaved) {
  /** @type {(answers: Interview["answers"], list: (typeof LISTS)[number]) => import("./service-rows.js").Row[]} Older answers have no ids yet. */
  const rowsIn = (answers, list) =>
    answers[list].map((row) => ({
      ...row,
      id: row.id ?? row.name.slice(0, 80),
    }));
  return {
    rows: LISTS.flatMap((list) => rowsIn(answers, list)),
    currency: answers.currency,
    weeks: answers.weeksPerYear ?? USUAL_WEEKS,
    suggestions,
    more: [...WORDS, ...PLACING],
    priceLabel: "Price today",
    whenRemoved: "It will be left out of your next proposal.",
    canReorder: true,
    async save({ changed, added, removed, order }) {
      // Read again first, so that what the chat or another device has stored is kept.
      const now = (await get("/v1/interview")).answers;
      const ids = order ?? LISTS.flatMap((list) => rowsIn(now, list)).map((row) => row.id);
      /** @param {any} row */
      const placeOf = (row) =>
        row.position ?? (ids.includes(row.id) ? ids.indexOf(row.id) : ids.length);
      const kept = (/** @type {(typeof LISTS)[number]} */ list) =>
        rowsIn(now, list)
          .filter((row) => !removed.includes(row.id))
          .map((row) => ({ ...row, ...changed[row.id] }));
      const lists = LISTS.map((list, n) => [
        list,
        [...kept(list), ...(n === 0 ? added : [])]
          .sort((one, other) => placeOf(one) - placeOf(other))
          .map((row) => ({ ...row, position: undefined })),
      ]);
      onSaved(await call("PATCH", "/v1/interview", Object.fromEntries(lists)));
    },
  };
}

/**
 * Goes to one answer, and once that has changed offers to work the prices out again.
 * @param {{field: string, replacing?: string, look?: string, children: string}} props
 */
export function AnswerButton({ field, replacing, look = "secondary", children }) {
  const [isOpen, setOpen] = useState(false);
  return html`
    <${Button} look=${look} onClick=${() => setOpen(true)}>${children}<//>
    ${isOpen && html`<${Dialog} title=${children} onClose=${() => setOpen(false)}><${Answer} field=${field} replacing=${replacing} /><//>`}`;
}

/** @param {{field: string, replacing?: string}} props */
function Answer({ field, replacing }) {
  const loading = useLoad(() => get("/v1/interview"));
  const rebuild = () => post("/v1/builds", { replacing }).then(() => go("building"));
  const save = (/** @type {object} */ changes) =>
    call("PATCH", "/v1/interview", changes).then(rebuild);
  const fact = FACTS.find((one) => one.name === (EDITED_WITH[field] ?? field));
  const verb = "Save and work it out again";
  /** @param {Interview} interview */
  function editor(interview) {
    if (fact)
      return html`<${FactEditor} fact=${fact} interview=${interview} save=${save} verb=${verb} />`;
    const menu = menuInAnswers(interview, loading.set);
    return field === "directCost"
      ? html`<${JobCosts} answers=${interview.answers} menu=${menu} onSaved=${rebuild} verb=${verb} />`
      : html`
        <${Services} menu=${menu} place="an answer" />
        <div class="actions"><${Do} look="primary" work=${rebuild}>Work it out again<//></div>`;
  }
  return html`<${Loaded} from=${loading}>${editor}<//>`;
}

/**
 * One box for each service. A pass and a bundle take the costs of what they hold.
 * @param {{answers: Interview["answers"], menu: import("./service-form.js").Menu, onSaved: () => Promise<unknown>, verb: string}} props
 */
function JobCosts({ answers, menu, onSaved, verb }) {
  // A box is named by its path in the request, so that a refusal shows beside it.
  const paths = LISTS.flatMap((list) => answers[list].map((_, n) => `${list}[${n}].directCost`));
  const boxes = menu.rows
    .map((row, n) => ({ row, name: paths[n] }))
    .filter(({ row }) => ["service", "extra"].includes(kindOf(row)));
  /** @param {Record<string, string | null>} costs */
  async function save(costs) {
    const changed = boxes
      .filter(({ name }) => name in costs)
      .map(({ row, name }) => [row.id, { directCost: costs[name] }]);
    await menu.save({ changed: Object.fromEntries(changed), added: [], removed: [] });
    await onSaved();
  }
  return html`
    <p class="hint">What one costs you in materials, fuel or room hire. Put 0 if it costs nothing.</p>
    <${Form} fields=${boxes.map(({ row, name }) => ({ name, label: row.name, kind: "money" }))}
      values=${Object.fromEntries(boxes.map(({ row, name }) => [name, row.directCost]))} save=${save} verb=${verb} />`;
}
