// Fields, and forms made from a list of them.
import { contactInWords, percent, typed } from "../core/format.js";
import { useAction } from "../core/hooks.js";
import { html, useId, useLayoutEffect, useState } from "../core/view.js";
import { Button, Dialog, Trouble } from "./basics.js";

/**
 * @typedef {object} FieldSpec
 * @property {string} name
 * @property {string} label
 * @property {"text" | "long" | "lines" | "number" | "count" | "money" | "percent" | "email" | "tel" | "search" | "date" | "time" | "color"} [kind]
 * @property {Record<string, string>} [options] Labels by value, for a choice.
 * @property {string} [hint]
 * @property {string} [placeholder] Where a grid has no room for the label.
 * @property {string[]} [usual] Offered as it is typed in.
 * @property {string} [empty] What to send for an empty field, in place of null.
 * @property {boolean} [isRequired]
 * @property {string} [autocomplete] "off" for someone else's email.
 */

/** @param {FieldSpec & {value: string, onValue: (value: string) => void, error?: string, of?: string}} props */
export function Field({
  name,
  label,
  kind = "text",
  options,
  hint,
  usual,
  placeholder,
  isRequired,
  autocomplete = kind === "email" ? "email" : "off",
  value,
  onValue,
  error,
  of,
}) {
  const id = useId();
  const common = {
    id,
    name,
    value,
    placeholder,
    dir: "auto",
    required: isRequired,
    "aria-invalid": error ? true : null,
    "aria-describedby": error || hint ? `${id}-note` : null,
    onInput: (/** @type {any} */ event) => onValue(event.currentTarget.value),
  };
  const type = ["email", "tel", "search", "date", "time", "color"].includes(kind) ? kind : "text";
  const inputMode = kind === "money" || kind === "count" ? "decimal" : null;
  const control = options
    ? html`<select ...${common}>${Object.entries(options).map(([key, text]) => html`<option value=${key}>${text}</option>`)}</select>`
    : kind === "long" || kind === "lines"
      ? html`<textarea rows="3" ...${common} />`
      : html`<input type=${type} inputmode=${inputMode} autocomplete=${autocomplete} list=${usual && `${id}-usual`} ...${common} />`;
  return html`
    <div class="field ${kind}">
      <label for=${id}>${label}${of && html`<span class="unseen"> for ${of}</span>`}</label>
      ${control}
      ${usual && html`<datalist id="${id}-usual">${usual.map((one) => html`<option value=${one} />`)}</datalist>`}
      ${(error || hint) && html`<p id="${id}-note" class=${error ? "error" : "hint"} role=${error ? "alert" : null}>${error ?? hint}</p>`}
    </div>`;
}

/**
 * @param {FieldSpec} field
 * @param {any} value As the API gave it.
 * @returns {string}
 */
export function asTyped({ name, kind, options }, value) {
  if (value === null || value === undefined) return options ? Object.keys(options)[0] : "";
  if (value === "") return "";
  if (kind === "lines") return value.join("\n");
  if (kind === "percent") return percent(value);
  if (name === "contactLink") return contactInWords(value);
  return kind === "number" || kind === "count" || kind === "money"
    ? typed(value, kind === "money")
    : String(value);
}

/**
 * @param {FieldSpec} field
 * @param {string} text
 */
export function asSent({ kind, empty }, text) {
  if (kind === "lines") return text.split("\n").filter((line) => line.trim());
  if (!text.trim()) return empty ?? null;
  return kind === "percent" && !text.includes("%") ? `${text}%` : text;
}

/**
 * @typedef {object} FormProps
 * @property {FieldSpec[]} fields
 * @property {Record<string, any>} [values] Given these, only what has changed is saved.
 * @property {(changes: Record<string, any>) => Promise<unknown>} save
 * @property {string} [verb]
 * @property {(edited: Record<string, string>) => void} [onEdit] Given all that has been typed.
 * @property {unknown} [children] More buttons.
 */

/** @param {FormProps} props */
export function Form({ fields, values, save, verb = "Save", onEdit, children }) {
  const [edited, setEdited] = useState(/** @type {Record<string, string>} */ ({}));
  const { run, isBusy, problem } = useAction();
  const text = (/** @type {FieldSpec} */ field) =>
    edited[field.name] ?? asTyped(field, values?.[field.name]);
  useLayoutEffect(() => onEdit?.(edited), [edited]);
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const sent = fields.filter((field) => (values ? field.name in edited : text(field).trim()));
    run(async () => {
      await save(Object.fromEntries(sent.map((field) => [field.name, asSent(field, text(field))])));
      setEdited({});
    });
  }
  const isExplained = fields.some((field) => problem?.about(field.name));
  return html`
    <form class="form" onSubmit=${submit}>
      ${fields.map(
        (
          field,
        ) => html`<${Field} ...${field} value=${text(field)} error=${problem?.about(field.name)}
          onValue=${(/** @type {string} */ value) => setEdited((all) => ({ ...all, [field.name]: value }))} />`,
      )}
      ${!isExplained && html`<${Trouble} problem=${problem} />`}
      <div class="actions"><${Button} type="submit" look="primary" isBusy=${isBusy}>${verb}<//>${children}</div>
    </form>`;
}

/**
 * A button that opens a form in a dialog.
 * @param {FormProps & {label: string, of?: string, title?: string, lead?: unknown, look?: string, form?: Function}} props
 */
export function FormButton({
  label,
  of,
  title,
  lead,
  look = "secondary",
  form = Form,
  save,
  ...rest
}) {
  const [isOpen, setOpen] = useState(false);
  /** @param {Record<string, any>} changes */
  async function saveAndClose(changes) {
    await save(changes);
    setOpen(false);
  }
  return html`
    <${Button} look=${look} onClick=${() => setOpen(true)}>${label}${of && html`<span class="unseen"> ${of}</span>`}<//>
    ${
      isOpen &&
      html`<${Dialog} title=${title ?? `${label} ${of ?? ""}`} onClose=${() => setOpen(false)}>
        ${lead && html`<div>${lead}</div>`}
        <${form} ...${rest} save=${saveAndClose} />
      <//>`
    }`;
}

/** @param {{of: string, lead: string, remove: () => Promise<unknown>}} props */
export const RemoveButton = ({ of, lead, remove }) =>
  html`<${FormButton} label="Remove" of=${of} look="quiet" lead=${lead} fields=${[]} verb="Remove it" save=${remove} />`;
