import { get, post } from "../core/api.js";
import { today, zoneOf } from "../core/clock.js";
import { priceOf, typed } from "../core/format.js";
import { useDraft, useLoad } from "../core/hooks.js";
import { announce, html } from "../core/view.js";
import { Button, Heading, Loaded } from "../parts/basics.js";
import {
  BookingForm,
  EVERY,
  repeatSent,
  TimeFields,
  timeSent,
  timeTyped,
  UNTIL,
  useFields,
} from "../parts/booking-fields.js";
import { JOB_NAME } from "../parts/booking-forms.js";
import { totalOf } from "../parts/booking-words.js";
import { ADDRESS, CONTACT_FIELDS } from "../parts/contact.js";

/**
 * @typedef {import("../core/own-types.js").LiveCatalog} Catalog
 * @typedef {import("../parts/booking-fields.js").Fields} Fields
 * @typedef {import("../parts/booking-fields.js").Values} Values
 */

const MOST_SUGGESTED = 4;
/** @type {Record<string, string>} What to call the number that is bought. */
const UNITS = {
  job: "How many",
  other: "How many",
  session: "Sessions, one after another",
  hour: "Hours",
  day: "Days",
  week: "Weeks",
  person: "People",
  sqft: "Square feet",
};

/** @param {import("../core/own-types.js").Screen} props */
export default function AddBooking({ me, query }) {
  const loading = useLoad(async () => {
    const catalog = await get("/v1/catalog");
    return { catalog, start: await startFrom(query, catalog, zoneOf(me)) };
  }, [JSON.stringify(query)]);
  const name = `booking ${JSON.stringify(query)}`;
  return html`<div class="narrow stack">
    <p class="actions back"><a href="#/bookings">Inbox</a><a href="#/diary">Diary</a></p>
    <${Heading} title="Add a booking" />
    <${Loaded} from=${loading}>${(/** @type {object} */ loaded) => html`<div class="card"><${NewBooking} key=${name} name=${name} zone=${zoneOf(me)} ...${loaded} /></div>`}<//>
  </div>`;
}

/**
 * The address can name a day, a client, or a booking to copy.
 * @param {import("../core/own-types.js").Screen["query"]} query
 * @param {Catalog} catalog
 * @param {string} zone
 * @returns {Promise<Values>}
 */
async function startFrom({ day, client: clientId, like: likeId }, { packages }, zone) {
  /** @type {import("../core/types.js").BookingView | undefined} */
  const like = likeId && (await get(`/v1/bookings/${encodeURIComponent(likeId)}`));
  const client = clientId ? await get(`/v1/clients/${encodeURIComponent(clientId)}`) : like?.client;
  const ids = (like?.items ?? []).map((one) => one.packageId);
  const [first, ...addOnIds] = ids.filter((id) => packages.some((one) => one.id === id));
  const isSame = like && first === ids[0];
  return {
    name: client?.name ?? "",
    clientId: client?.id ?? "",
    packageId: (isSame ? first : packages.find((one) => !one.isAddOn)?.id) ?? "",
    addOnIds: isSame ? addOnIds.join() : "",
    units: isSame ? typed(like.items[0]?.units) : "",
    // A regular keeps the price that was agreed.
    total: isSame && like.repeat && !like.repeat.hasEnded ? typed(like.total, true) : "",
    address: like?.address ?? "",
    jobName: like?.jobName ?? "",
    note: like?.note ?? "",
    day: day ?? (like ? "" : today(zone)),
    time: like ? timeTyped(like).time : "",
  };
}

/** @param {{name: string, zone: string, catalog: Catalog, start: Values}} props */
function NewBooking({ name, zone, catalog: { packages, currency }, start }) {
  const [draft, setDraft] = useDraft(name, /** @type {Values | null} */ (null));
  const fields = useFields([draft ?? start, setDraft]);
  const { values, field } = fields;
  const chosen = packages.find((one) => one.id === values.packageId);
  const unit =
    chosen && (chosen.unitName ? `How many (per ${chosen.unitName})` : UNITS[chosen.per]);
  const extras = chosen ? packages.filter((one) => one.isAddOn) : [];
  const addOnIds = extras.map((one) => one.id).filter((id) => values.addOnIds.includes(id));
  const single = {
    ...(chosen && { packageId: chosen.id }),
    ...(unit && values.units.trim() && { units: values.units }),
  };
  const asked = String(
    new URLSearchParams([...Object.entries(single), ...addOnIds.map((id) => ["addOnIds", id])]),
  );
  const priced = useLoad(
    async () => ({ asked, ...(await get(`/v1/order?${asked}`)) }),
    [asked],
  ).data;
  const { takes = "time", minutes = 60 } = priced?.when ?? {};
  const listed =
    priced?.asked !== asked
      ? ""
      : priced.total
        ? `Left empty, ${totalOf(priced)}.`
        : `${priced.fromTotal ? `Your list says ${totalOf(priced)}. ` : ""}Left empty, you give it when it is done.`;
  async function send() {
    const { clientId, name, phone, email, total, address, jobName, note } = values;
    const booking = await post("/v1/bookings", {
      ...(clientId ? { clientId } : { name, phone, email }),
      ...single,
      addOnIds,
      ...timeSent({ ...values, minutes: takes === "time" ? values.minutes : "" }),
      ...(total?.trim() && { total }),
      ...(values.everyWeeks && { repeat: repeatSent(values) }),
      ...(!chosen && { jobName }),
      address,
      note,
    });
    setDraft(null);
    announce("Booked");
    location.replace(`#/booking?id=${booking.id}`);
  }
  const services = packages.filter((one) => !one.isAddOn).map((one) => [one.id, one.name]);
  return html`<${BookingForm} fields=${fields} send=${send} verb="Book it">
    <${Who} fields=${fields} />
    ${field({ name: "packageId", label: "Service", clears: { units: "", minutes: "", total: "" }, options: { ...Object.fromEntries(services), "": "Something else" } })}
    ${!chosen && field(JOB_NAME)}
    ${unit && field({ name: "units", label: unit, kind: "count", placeholder: typed(priced?.items[0]?.units) })}
    <${Extras} extras=${extras} ids=${addOnIds} currency=${currency} fields=${fields} />
    <${TimeFields} fields=${fields} zone=${zone} takes=${takes} minutes=${minutes} />
    ${field({ name: "total", label: `Price (${currency})`, kind: "money", hint: listed })}
    <${Repeat} fields=${fields} />
    ${field(ADDRESS)}
    ${field({ name: "note", label: "Your note (optional)", kind: "long", hint: "A pet's name, or where the key is. Only you see it." })}
  <//>`;
}

/** @param {{fields: Fields}} props */
function Who({ fields: { values, field, set } }) {
  const search = values.clientId ? "" : values.name.trim();
  /** @type {import("../core/types.js").ClientSummary[]} */
  const known =
    useLoad(
      async () =>
        search.length < 2
          ? []
          : (await get(`/v1/clients?search=${encodeURIComponent(search)}`)).items,
      [search],
    ).data ?? [];
  if (values.clientId)
    return html`<div class="spread"><p>For <strong><bdi>${values.name}</bdi></strong></p><${Button} look="quiet" onClick=${() => set({ clientId: "", name: "" })}>Someone else<//></div>`;
  return html`
    ${field({ name: "name", label: "Client's name", isRequired: true })}
    ${
      known.length > 0 &&
      html`<div class="actions" role="group" aria-label="Clients you have">
        ${known.slice(0, MOST_SUGGESTED).map(({ id, name, phone, email }) => html`<${Button} look="quick" onClick=${() => set({ clientId: id, name })}><bdi>${[name, phone ?? email].filter(Boolean).join(" · ")}</bdi><//>`)}
      </div>`
    }
    ${CONTACT_FIELDS.map(field)}`;
}

/** @param {{extras: Catalog["packages"], ids: string[], currency: string, fields: Fields}} props */
function Extras({ extras, ids, currency, fields }) {
  const toggle = (/** @type {string} */ id) =>
    fields.set({
      addOnIds: (ids.includes(id) ? ids.filter((one) => one !== id) : [...ids, id]).join(),
    });
  return (
    extras.length > 0 &&
    html`<details class="choices">
      <summary>Extras${ids.length > 0 && ` (${ids.length})`}</summary>
      ${extras.map((one) => html`<label><input type="checkbox" checked=${ids.includes(one.id)} onChange=${() => toggle(one.id)} /><span><bdi>${one.name}</bdi>, ${priceOf(one, currency)}</span></label>`)}
    </details>`
  );
}

/** @param {{fields: Fields}} props */
const Repeat = ({ fields: { field, values } }) => html`
  ${field({ name: "everyWeeks", label: "Repeat", options: { "": "Just once", ...EVERY } })}
  ${values.everyWeeks && field(UNTIL)}`;
