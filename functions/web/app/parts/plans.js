// Action plans, with items to tick off.

import { call, post } from "../core/api.js";
import { day } from "../core/format.js";
import { useAction } from "../core/hooks.js";
import { html } from "../core/view.js";
import { Do, Empty, Trouble } from "./basics.js";
import { FormButton, RemoveButton } from "./forms.js";
import { Paged } from "./paged.js";

/** @typedef {import("../core/types.js").ActionPlan} ActionPlan */

const NEW_PLAN = [
  {
    name: "horizon",
    label: "For a",
    options: { week: "Week", month: "Month", quarter: "Quarter" },
  },
  { name: "starts", label: "Starting", kind: "date", hint: "Left empty, today." },
  {
    name: "items",
    label: "What you mean to do",
    kind: "lines",
    hint: "One on each line. Left empty, the steps come from your playbook.",
  },
];
const ITEM = [
  { name: "text", label: "What to do", isRequired: true },
  { name: "due", label: "By", kind: "date" },
];

/** @param {{pages: import("./paged.js").Pages<ActionPlan>}} props */
export function Plans({ pages }) {
  /** @param {{items?: string[]}} sent */
  const make = ({ items = [], ...rest }) =>
    post("/v1/plans", { ...rest, items: items.map((text) => ({ text })) }).then(pages.reload);
  return html`
    <${Paged} pages=${pages} empty=${html`<${Empty} title="No plan yet">A plan is a few dated steps to tick off.<//>`}>
      ${(/** @type {ActionPlan} */ plan) => html`<${Plan} key=${plan.id} plan=${plan} reload=${pages.reload} />`}
    <//>
    <div class="actions"><${FormButton} label="New plan" fields=${NEW_PLAN} verb="Make it" save=${make} /></div>`;
}

/** @param {{plan: ActionPlan, reload: () => Promise<void>}} props */
function Plan({ plan, reload }) {
  const { run, problem } = useAction();
  const path = `/v1/plans/${plan.id}`;
  const change = (/** @type {object} */ edit) => call("PATCH", path, edit).then(reload);
  return html`<li><div>
    <h3 dir="auto">${plan.title}</h3>
    <div class="choices">
      ${plan.items.map(
        ({ id, text, due, doneOn }) => html`<div class="item" key=${id}>
          <label>
            <input type="checkbox" checked=${Boolean(doneOn)} onChange=${() => run(() => change({ items: { [id]: { isDone: !doneOn } } }))} />
            <span class="small"><bdi>${text}</bdi> <span class="hint">${day(due)}</span></span>
          </label>
          <${FormButton} label="Edit" of=${text} title="Edit this step" look="quiet" fields=${ITEM} values=${{ text, due }} save=${(/** @type {object} */ edit) => change({ items: { [id]: edit } })}>
            <${Do} look="quiet" work=${() => change({ remove: [id] })}>Remove this step<//>
          <//>
        </div>`,
      )}
    </div>
    <${Trouble} problem=${problem} />
    <div class="actions">
      <${FormButton} label="Add a step" of="to ${plan.title}" look="quiet" fields=${ITEM} save=${(/** @type {object} */ item) => change({ add: [item] })} />
      <${RemoveButton} of=${plan.title} lead="Its steps go with it." remove=${() => call("DELETE", path).then(reload)} />
    </div>
  </div></li>`;
}
