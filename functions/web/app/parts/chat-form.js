// A form that a message offers.
import { capitalised } from "../core/format.js";
import { useDraft } from "../core/hooks.js";
import { html } from "../core/view.js";
import { Button } from "./basics.js";
import { Field } from "./forms.js";

/** @typedef {import("../core/types.js").ChatForm} Offered */

const NUMBERED = /^(\w+ \d+): /;

/** @param {{form: Offered, send: import("../core/conversation.js").Conversation["send"]}} props */
export function ChatForm({ form, send }) {
  const shown = Object.fromEntries(form.fields.map((field) => [field.name, field.value]));
  const [values, setValues] = useDraft(
    `form ${JSON.stringify(form.action)} ${Object.keys(shown)}`,
    shown,
  );
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const filled = form.fields.filter((field) => values[field.name]);
    const text = filled
      .map(
        (field) =>
          `${field.label}: ${field.options.find((one) => one.value === values[field.name])?.label ?? values[field.name]}`,
      )
      .join("\n");
    send(text || "Answer", { ...form.action, values });
  }
  /** @param {Offered["fields"][0]} field */
  const question = (field) => html`<${Question} field=${field} value=${values[field.name]}
    onValue=${(/** @type {string} */ value) => setValues({ ...values, [field.name]: value })} />`;
  // "Service 2: name" and its fellows fold away until they are wanted.
  const groups = Map.groupBy(form.fields, (field) => field.label.match(NUMBERED)?.[1] ?? "");
  return html`
    <form class="form offered" onSubmit=${submit}>
      ${[...groups].map(([title, fields], n) =>
        title
          ? html`<details open=${n === 0 || Boolean(fields[0].value)}>
              <summary>${title}</summary>
              <div class="form">${fields.map((field) => question({ ...field, label: capitalised(field.label.replace(NUMBERED, "")) }))}</div>
            </details>`
          : fields.map(question),
      )}
      <div class="actions"><${Button} type="submit" look="primary">Send answers<//></div>
    </form>`;
}

/** @param {{field: Offered["fields"][0], value: string, onValue: (value: string) => void}} props */
function Question({ field, value, onValue }) {
  const { name, label, hint, kind } = field;
  if (kind === "slider") {
    return html`<label class="field">
      <span class="spread"><span>${label}</span><strong aria-hidden="true">${value || "Not set"}</strong></span>
      <input type="range" min=${field.minimum} max=${field.maximum} step=${field.step} value=${value || field.minimum}
        onInput=${(/** @type {any} */ event) => onValue(event.currentTarget.value)} />
      ${hint && html`<span class="hint">${hint}</span>`}
    </label>`;
  }
  if (kind === "radio" || kind === "checkbox") {
    const ticked = kind === "radio" ? [value] : value.split("; ").filter(Boolean);
    /** @param {string} one */
    const toggled = (one) =>
      ticked.includes(one) ? ticked.filter((other) => other !== one) : [...ticked, one];
    return html`<fieldset class="field choices">
      <legend>${label}</legend>
      ${field.options.map(
        (option) => html`<label>
          <input type=${kind} name=${name} checked=${ticked.includes(option.value)}
            onChange=${() => onValue(kind === "radio" ? option.value : toggled(option.value).join("; "))} />
          <bdi>${option.label}</bdi>
        </label>`,
      )}
      ${hint && html`<p class="hint">${hint}</p>`}
    </fieldset>`;
  }
  const choices = Object.fromEntries(field.options.map((option) => [option.value, option.label]));
  const offered = value && !("" in choices) ? choices : { "": "Choose…", ...choices };
  return html`<${Field} name=${name} label=${label} hint=${hint} value=${value} onValue=${onValue}
    kind=${field.isMultiline ? "long" : kind === "date" ? kind : "text"} options=${kind === "select" ? offered : undefined} />`;
}
