// The parts of the storefront screen: one for each thing that the page can hold.
import { contactInWords } from "../core/format.js";
import { html } from "../core/view.js";
import { Button } from "./basics.js";
import { COLOUR } from "./branding.js";
import { Field } from "./forms.js";
import { FileButton, PICTURE_TYPES } from "./pictures.js";

/**
 * @typedef {import("../core/types.js").PageView} Page
 * @typedef {import("./forms.js").FieldSpec & {most?: number}} Spec `most` is in characters.
 * @typedef {"gallery" | "contacts" | "testimonials" | "questions"} ListName
 * @typedef {object} Editing
 * @property {Page} page With the changes so far.
 * @property {import("../core/api.js").Problem} [problem]
 * @property {Partial<Page>} refused The changes that the problem is about.
 * @property {(changeOf: (page: Page) => Partial<Page>) => void} change
 * @property {(file: File) => Promise<string>} upload Gives the picture's id.
 */

const LOOKS = {
  classic: ["Classic", "Warm and tidy. Good for a long list of prices."],
  bold: ["Bold", "Big capitals, and blocks of your colour."],
  elegant: ["Elegant", "Light and spacious, with your pictures uncropped."],
};
const WAYS = {
  call: "Phone call",
  text: "Text message",
  whatsapp: "WhatsApp",
  email: "Email",
  website: "Website or profile",
};
const FOCUS = { middle: "The middle", top: "The top", bottom: "The bottom" };
/** @type {Record<ListName, number>} */
const MOST = { gallery: 12, contacts: 6, testimonials: 6, questions: 8 };

/**
 * Without the rows that were added and left empty.
 * @param {Partial<Page>} changes
 * @returns {Partial<Page>}
 */
export function withoutBlanks(changes) {
  const isFilled = (/** @type {Record<string, string>} */ { kind: _, ...typed }) =>
    Object.values(typed).some((text) => text.trim());
  const lists = Object.entries(changes).filter(([, value]) => Array.isArray(value));
  const kept = lists.map(([name, rows]) => [name, /** @type {any[]} */ (rows).filter(isFilled)]);
  return { ...changes, ...Object.fromEntries(kept) };
}

/**
 * A field that says if it is required, and how much room is left once that is little.
 * @param {Spec & {value: string, onValue: (value: string) => void, error?: string, of?: string}} props
 */
function Counted({ most = Infinity, label, hint, error, ...field }) {
  const left = most - [...field.value.trim()].length;
  const over =
    left < 0 ? `This is too long by ${-left}. The limit is ${most} characters.` : undefined;
  return html`<${Field} ...${field} label=${field.isRequired ? `${label} (required)` : label} hint=${left < most / 5 ? `Characters left: ${left}` : hint} error=${over ?? error} />`;
}

/** @param {Editing & {field: Spec}} props */
const Setting = ({ page, problem, change, field }) =>
  html`<${Counted} ...${field} value=${/** @type {any} */ (page)[field.name]} error=${problem?.about(field.name)}
    onValue=${(/** @type {string} */ value) => change(() => ({ [field.name]: value }))} />`;

/**
 * Rows that can be edited, moved up and removed. Given `blank`, there is a button to add one.
 * @param {Editing & {list: ListName, noun: string, fields: (row: any) => Spec[], blank?: object}} props
 */
function Rows({ page, problem, refused, change, list, noun, fields, blank }) {
  /** @type {any[]} */
  const rows = page[list];
  const set = (/** @type {unknown[]} */ next) => change(() => ({ [list]: next }));
  const replaced = (
    /** @type {number} */ at,
    /** @type {number} */ count,
    /** @type {unknown[]} */ ...others
  ) => set([...rows.slice(0, at), ...others, ...rows.slice(at + count)]);
  return html`
    <ul class="rows">
      ${rows.map(
        (row, n) => html`<li class=${row.pictureId && "picture"}>
        ${row.pictureId && html`<img src=${page.pictureUrls[row.pictureId]} alt="" />`}
        <div class="stack">
          ${fields(row).map(
            (field) => html`<${Counted} ...${field} of="${noun} ${n + 1}" value=${row[field.name]}
            error=${refused[list]?.[n] === row ? problem?.about(`${list}[${n}].${field.name}`) : undefined}
            onValue=${(/** @type {string} */ value) => replaced(n, 1, { ...row, [field.name]: value })} />`,
          )}
          <div class="actions">
            ${n > 0 && html`<${Button} look="quiet" onClick=${() => replaced(n - 1, 2, row, rows[n - 1])}>Move up<span class="unseen"> ${noun} ${n + 1}</span><//>`}
            <${Button} look="quiet" onClick=${() => replaced(n, 1)}>Remove<span class="unseen"> ${noun} ${n + 1}</span><//>
          </div>
        </div>
      </li>`,
      )}
    </ul>
    ${
      rows.length >= MOST[list]
        ? html`<p class="hint">Your page has room for ${MOST[list]}. Remove one to add another.</p>`
        : blank &&
          html`<div class="actions"><${Button} onClick=${() => set([...rows, blank])}>Add a ${noun}<//></div>`
    }`;
}

/** @param {Editing} editing */
export const Looks = (editing) => html`
  <fieldset class="field choices looks" style=${{ "--chosen": editing.page.colour }}>
    <legend class="unseen">Look</legend>
    ${Object.entries(LOOKS).map(
      ([look, [name, about]]) => html`<label>
      <input type="radio" name="look" checked=${look === editing.page.look} onChange=${() => editing.change(() => ({ look: /** @type {Page["look"]} */ (look) }))} />
      <span class="sketch ${look}" aria-hidden="true" />
      <span><strong>${name}</strong> <span class="hint">${about}</span></span>
    </label>`,
    )}
  </fieldset>
  <${Setting} ...${editing} field=${COLOUR} />`;

/** @param {Editing} editing */
export const Lengths = ({ page: { showLengths }, change }) => html`
  <div class="choices"><label>
    <input type="checkbox" checked=${showLengths} onChange=${() => change(() => ({ showLengths: !showLengths }))} /> Show how long every appointment takes
  </label></div>
  <p class="hint">This is the time that it holds in your diary. If that includes travel or editing, first give those as time that clients do not see, in <a href="#/packages">your prices</a>.</p>`;

/** @param {Editing} editing */
export function Cover({ page: { cover, pictureUrls }, problem, change, upload }) {
  const set = (/** @type {object} */ part) =>
    change((page) => ({
      cover: { pictureId: "", description: "", focus: "middle", ...page.cover, ...part },
    }));
  return html`
    ${cover ? html`<img class="cover ${cover.focus}" src=${pictureUrls[cover.pictureId]} alt="Your cover" />` : html`<p class="hint">The first thing that clients see, on your page and when you send its link. A wide photo works best.</p>`}
    <div class="actions">
      <${FileButton} accept=${PICTURE_TYPES} send=${async (/** @type {File} */ file) => set({ pictureId: await upload(file), description: "" })}>
        ${cover ? "Replace the cover" : "Choose a cover"}
      <//>
      ${cover && html`<${Button} look="quiet" onClick=${() => change(() => ({ cover: null }))}>Remove the cover<//>`}
    </div>
    ${
      cover &&
      html`
      <${Field} name="focus" label="Where it is cropped, keep" options=${FOCUS} value=${cover.focus} onValue=${(/** @type {string} */ focus) => set({ focus })} />
      <${Counted} name="description" label="What the cover shows" hint="For people who cannot see it." most=${120} value=${cover.description}
        error=${problem?.about("cover.description")} onValue=${(/** @type {string} */ description) => set({ description })} />`
    }`;
}

/** @param {Editing} editing */
export const Story = (editing) =>
  html`<${Setting} ...${editing} field=${{ name: "about", label: "Your story", kind: "long", most: 1500, hint: "Who you are, how you work and why clients come back. Leave an empty line between paragraphs." }} />`;

/** @param {Editing} editing */
export function Gallery(editing) {
  const room = MOST.gallery - editing.page.gallery.length;
  /** @param {File} file */
  async function add(file) {
    const pictureId = await editing.upload(file);
    editing.change(({ gallery }) => ({ gallery: [...gallery, { pictureId, description: "" }] }));
  }
  return html`
    <p class="hint">Your best work. Say what each picture shows, for people who cannot see it.</p>
    <${Rows} ...${editing} list="gallery" noun="picture" fields=${() => [{ name: "description", label: "What it shows", most: 120, isRequired: true }]} />
    <div class="actions">${room > 0 && html`<${FileButton} accept=${PICTURE_TYPES} most=${room} send=${add}>Add pictures<//>`}</div>`;
}

/** @param {Editing & {first?: string | null}} props */
export function Contacts({ first, ...editing }) {
  const fields = (/** @type {Page["contacts"][0]} */ { kind }) => [
    { name: "kind", label: "How", options: WAYS },
    {
      name: "address",
      isRequired: true,
      ...(kind === "email" || kind === "website"
        ? { label: "Address" }
        : { label: "Number", kind: "tel" }),
      hint: kind === "whatsapp" ? "With your country code, like +44 or +1." : undefined,
    },
  ];
  return html`
    <p class="hint">Clients can always send you a message from your page.${first && html` It also shows <bdi>${contactInWords(first)}</bdi>.`}</p>
    <${Rows} ...${editing} list="contacts" noun="way to reach you" fields=${fields} blank=${{ kind: "call", address: "" }} />`;
}

/** @param {Editing} editing */
export function Whereabouts(editing) {
  const { showHours, weeklyHours } = editing.page;
  const otherwise = weeklyHours.length
    ? `Leave this empty to show the hours that you take bookings: ${weeklyHours.join("; ")}.`
    : "Leave this empty to show the hours that you take bookings, once you have set them.";
  return html`
    <${Setting} ...${editing} field=${{ name: "areaServed", label: "The area you serve", kind: "long", most: 300, hint: "The towns you cover, or how far you travel." }} />
    <div class="choices"><label>
      <input type="checkbox" checked=${showHours} onChange=${() => editing.change(() => ({ showHours: !showHours }))} /> Show opening hours
    </label></div>
    ${showHours && html`<${Setting} ...${editing} field=${{ name: "openingHours", label: "Your hours, in your own words", kind: "long", most: 300, hint: otherwise }} />`}`;
}

/** @param {Editing} editing */
export const Testimonials = (editing) => html`
  <p class="hint">Use only what a client really said, and ask them first.</p>
  <${Rows} ...${editing} list="testimonials" noun="client's comment" blank=${{ words: "", name: "" }}
    fields=${() => [
      { name: "words", label: "What they said", kind: "long", most: 400, isRequired: true },
      { name: "name", label: "Who said it", most: 120, hint: "A first name is enough." },
    ]} />`;

/** @param {Editing} editing */
export const Questions = (editing) => html`
  <p class="hint">What do new clients always ask you?</p>
  <${Rows} ...${editing} list="questions" noun="question" blank=${{ question: "", answer: "" }}
    fields=${() => [
      { name: "question", label: "What they ask", most: 120, isRequired: true },
      { name: "answer", label: "Your answer", kind: "long", most: 400, isRequired: true },
    ]} />`;
