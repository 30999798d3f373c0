// The form and the chips that a message offers. No chip drops what was typed in the form.
import { capitalised } from "../core/format.js";
import { useDraft } from "../core/hooks.js";
import { html, useState } from "../core/view.js";
import { Button, Dialog } from "./basics.js";
import { Field } from "./forms.js";

/**
 * @typedef {import("../core/types.js").Form} Offered
 * @typedef {import("../core/types.js").Message} Message
 * @typedef {Message["chips"][0]} Chip
 * @typedef {Record<string, string>} Values
 * @typedef {import("../core/conversation.js").Conversation["send"]} Send
 */

const NUMBERED = /^(\w+ \d+): /;

/** @param {{message: Message, editor?: (name: string, done: () => void) => unknown, send: Send, onBegun: () => void, children: unknown}} props */
export function Offer({ message: { form, chips, sessionId }, editor, send, onBegun, children }) {
  const [edits, setEdits] = useDraft(
    `form ${sessionId} ${form?.action.replyTo}`,
    /** @type {Values} */ ({}),
  );
  const [doubted, setDoubted] = useState(/** @type {Chip | null} */ (null));
  const hasEditor = Boolean(form?.editor && editor);
  const fields = form && !hasEditor ? form.fields : [];
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, edits[name] ?? value]));
  const unsent = fields.filter((field) => field.isUnsaved || values[field.name] !== field.value);

  /** @param {Values} [more] */
  function submit(more) {
    const text = fields
      .filter((field) => values[field.name])
      .map(
        (field) =>
          `${field.label}: ${field.options.find((one) => one.value === values[field.name])?.label ?? values[field.name]}`,
      )
      .join("\n");
    if (form) send(text || "Left blank", { ...form.action, values: { ...values, ...more } });
  }
  /** @param {Chip} chip An answer takes the entries along, unless it would overwrite one. */
  function press(chip) {
    const own = chip.action.type === "answer" && /** @type {Values} */ (chip.action.values);
    const isOfTheForm = chip.action.type === "answer" && chip.action.topic === form?.action.topic;
    if (unsent.length === 0) send(chip.label, chip.action);
    else if (own && isOfTheForm && !unsent.some((field) => field.name in own)) submit(own);
    else setDoubted(chip);
  }
  /** @param {Chip} chip */
  const chipFor = (chip) =>
    html`<${Button} look=${chip.variant} onClick=${() => press(chip)}>${chip.label}<//>`;
  // A one-press answer goes above the form, where a phone shows it without scrolling.
  const first = chips.filter((chip) => form && chip.action.type === "answer");
  /** @type {(name: string, value: string) => void} */
  function edit(name, value) {
    setEdits({ ...edits, [name]: value });
    onBegun();
  }
  return html`
    ${first.length > 0 && html`<div class="actions chips">${first.map(chipFor)}</div>`}
    ${
      form &&
      (form.editor && editor
        ? html`<div class="offered stack" onInput=${onBegun} onSubmit=${onBegun}>${editor(form.editor, () => send("Done", form.action))}</div>`
        : html`<${ChatForm} form=${form} values=${values} edit=${edit} onSubmit=${submit} />`)
    }
    <div class="actions chips">${children}${chips.filter((chip) => !first.includes(chip)).map(chipFor)}</div>
    ${
      doubted &&
      html`<${Dialog} title="Send what you typed?" onClose=${() => setDoubted(null)}>
        <p>You filled in the form, and “${doubted.label}” would leave that out.</p>
        <div class="actions">
          <${Button} look="primary" onClick=${() => submit()}>Send what I typed<//>
          <${Button} onClick=${() => send(doubted.label, doubted.action)}>Leave it out<//>
        </div>
      <//>`
    }`;
}

/** @param {{form: Offered, values: Values, edit: (name: string, value: string) => void, onSubmit: () => void}} props */
function ChatForm({ form, values, edit, onSubmit }) {
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    onSubmit();
  }
  /** @param {Offered["fields"][0]} field */
  const question = (field) => html`<${Question} field=${field} value=${values[field.name]}
    onValue=${(/** @type {string} */ value) => edit(field.name, value)} />`;
  // "Service 2: name" and its fellows fold away until they are wanted.
  const groups = Map.groupBy(form.fields, (field) => field.label.match(NUMBERED)?.[1] ?? "");
  return html`
    <form class="form offered" onSubmit=${submit}>
      ${[...groups].map(([title, fields], n) =>
        title
          ? html`<details open=${n === 0 || fields.some((field) => field.error) || Boolean(fields[0].value)}>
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
  const { name, label, kind } = field;
  const error = (value === field.value && field.error) || undefined;
  const hint = error ?? field.hint;
  const look = error ? "error" : "hint";
  if (kind === "slider") {
    return html`<label class="field">
      <span class="spread"><span>${label}</span><strong aria-hidden="true">${value || "Not set"}</strong></span>
      <input type="range" min=${field.minimum} max=${field.maximum} step=${field.step} value=${value || field.minimum}
        onInput=${(/** @type {any} */ event) => onValue(event.currentTarget.value)} />
      ${hint && html`<span class=${look}>${hint}</span>`}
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
      ${hint && html`<p class=${look}>${hint}</p>`}
    </fieldset>`;
  }
  const choices = Object.fromEntries(field.options.map((option) => [option.value, option.label]));
  const offered = value && !("" in choices) ? choices : { "": "Choose…", ...choices };
  return html`<${Field} name=${name} label=${label} hint=${hint} error=${error} value=${value} onValue=${onValue}
    kind=${field.isMultiline ? "long" : kind === "date" ? kind : "text"} options=${kind === "select" ? offered : undefined} />`;
}
