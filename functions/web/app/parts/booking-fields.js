// What the forms about a booking share: their state, a time to choose, and a refusal to explain.
import { get } from "../core/api.js";
import { dayName, timeName, zoneName } from "../core/clock.js";
import { duration } from "../core/format.js";
import { useAction, useLoad } from "../core/hooks.js";
import { html, useEffect, useRef, useState } from "../core/view.js";
import { Button, Trouble } from "./basics.js";
import { clientName, hoursOf, howOften, isWaiting, timeIn } from "./booking-words.js";
import { Field } from "./forms.js";

/**
 * @typedef {import("../core/types.js").BookingView} Booking
 * @typedef {import("../core/types.js").DiaryWeek} Week
 * @typedef {import("./forms.js").FieldSpec & {paths?: string[], initial?: string, clears?: Values}} Spec
 *   `paths` are its names in the request, and `clears` the fields that a change to it resets.
 * @typedef {Record<string, string>} Values
 * @typedef {ReturnType<typeof useFields>} Fields
 */

/**
 * For a form whose fields depend on each other, which a list given to Form cannot.
 * @param {[Values, (values: Values) => void]} state
 */
export function useFields([values, setValues]) {
  const action = useAction();
  const [answered, setAnswered] = useState(/** @type {unknown} */ (null));
  const problem = action.problem === answered ? undefined : action.problem;
  const explained = useRef(/** @type {unknown} */ (null));
  /** @param {Values} changes A refusal was of what they replace, so it goes. */
  function set(changes) {
    setAnswered(action.problem);
    setValues({ ...values, ...changes });
  }
  /** Says that the refusal is shown beside its cause, so the form need not repeat it. */
  function explain() {
    explained.current = problem;
  }
  /** @param {Spec} spec */
  function field({ paths, initial = "", clears, ...spec }) {
    const error = (paths ?? [spec.name]).map((path) => problem?.about(path)).find(Boolean);
    if (error) explain();
    return html`<${Field} key=${spec.name} ...${spec} value=${values[spec.name] ?? initial} error=${error}
      onValue=${(/** @type {string} */ value) => set({ ...clears, [spec.name]: value })} />`;
  }
  const unexplained = () => (explained.current === problem ? undefined : problem);
  return { ...action, problem, values, set, field, explain, unexplained };
}

/** @param {{fields: Fields, send: () => Promise<unknown>, verb: string, children: unknown}} props */
export function BookingForm({ fields, send, verb, children }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useEffect(() => {
    const wrong = form.current?.querySelector("[aria-invalid], .notice.bad");
    wrong?.closest("details")?.setAttribute("open", "");
    wrong?.scrollIntoView({ block: "center" });
  }, [fields.problem]);
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    fields.run(send);
  }
  return html`<form ref=${form} class="form booking-form" onSubmit=${submit}>
    ${children}
    <${Refusal} fields=${fields} />
    <div class="actions"><${Button} type="submit" look="primary" isBusy=${fields.isBusy}>${verb}<//></div>
  </form>`;
}

/** @param {{fields: Fields}} props A component, so that it is drawn after every field. */
const Refusal = ({ fields }) => html`<${Trouble} problem=${fields.unexplained()} />`;

/** @param {Booking} booking */
export const timeTyped = ({ day, startsAt, minutes }) => ({
  day: day ?? "",
  time: startsAt ? timeIn(startsAt) : "",
  minutes: duration(minutes / 60),
});

/** @param {Values} values With no offset, the API reads a time on the business's clock. */
export const timeSent = ({ day, time, minutes, ignoresGap }) => ({
  ...(day && (time ? { startsAt: `${day}T${time}` } : { day })),
  ...(minutes?.trim() && { minutes }),
  ignoresGap: Boolean(ignoresGap),
});

/**
 * A day and a time, above what that day already holds and what is free in it.
 * @param {{fields: Fields, zone: string, takes: Booking["takes"], minutes: number, bookingId?: string, isOptional?: boolean}} props
 */
export function TimeFields({ fields, zone, takes, minutes, bookingId, isOptional }) {
  const { field, values, set, problem } = fields;
  const isTimed = takes === "time";
  const asked = String(
    new URLSearchParams({
      from: values.day,
      ...(isTimed && { minutes: values.minutes?.trim() || duration(minutes / 60) }),
      ...(bookingId && { moving: bookingId }),
    }),
  );
  // It looks again after a refusal, which may be of a time that was free a moment ago.
  const loaded = useLoad(
    async () => ({ asked, week: values.day && (await get(`/v1/diary?${asked}`)) }),
    [asked, problem],
  ).data;
  const week = loaded?.asked === asked && loaded.week;
  const isRequired = !isOptional && takes !== "nothing";
  const isRefused = problem?.code === "time_taken" || problem?.code === "time_passed";
  if (isRefused) fields.explain();
  return html`
    ${field({ name: "day", label: "Day", kind: "date", isRequired })}
    ${field({ name: "time", label: "Start", kind: "time", paths: ["startsAt"], isRequired: isRequired && isTimed, hint: zoneName(zone) })}
    ${isRefused && html`<${Trouble} problem=${problem} />`}
    ${
      (problem?.isOnlyTheGap || values.ignoresGap) &&
      html`<div class="choices" key="gap"><label><input type="checkbox" checked=${Boolean(values.ignoresGap)} onChange=${() => set({ ignoresGap: values.ignoresGap ? "" : "yes" })} />Fit it in without the gap</label></div>`
    }
    ${week && html`<${ThatDay} week=${week} bookingId=${bookingId} isTimed=${isTimed} time=${values.time} choose=${set} />`}
    ${isTimed && field({ name: "minutes", label: "How long", placeholder: duration(minutes / 60), hint: "Like 45 min, or 2 hr." })}`;
}

/** @param {{week: Week, bookingId?: string, isTimed: boolean, time: string, choose: (values: Values) => void}} props */
function ThatDay({ week, bookingId, isTimed, time, choose }) {
  const [shown, ...later] = week.days;
  const held = shown.bookings.filter((one) => one.id !== bookingId && !isWaiting(one));
  const free = shown.freeStarts.map(timeIn);
  const next = later.find((one) => one.freeStarts.length);
  const closed = shown.isDayOff ? "a day off" : isTimed && shown.isClosed && "outside your hours";
  // With no hours or no time zone, and on a day that has gone, no start is ever listed.
  const couldHaveRoom = shown.hours.length > 0 && week.timeZone && shown.day >= week.today;
  return html`<div class="that-day small">
    <p><strong>${dayName(shown.day)}</strong>${closed && ` is ${closed}, but you can still book it.`}${!closed && !held.length && ": nothing else is booked."}</p>
    <ul>${held.map((one) => html`<li>${hoursOf(one)} · <bdi>${clientName(one)}</bdi></li>`)}</ul>
    ${
      free.length > 0
        ? html`<div class="toggles free" role="group" aria-label="Free times">
            ${free.map((one) => html`<button type="button" key=${one} aria-pressed=${one === time} onClick=${() => choose({ time: one })}>${timeName(one)}</button>`)}
          </div>`
        : isTimed && couldHaveRoom && html`<p>There is no room left in your hours.</p>`
    }
    ${!free.length && next && html`<${Button} look="quiet" onClick=${() => choose({ day: next.day })}>Next free day: ${dayName(next.day)}<//>`}
  </div>`;
}

export const EVERY = Object.fromEntries(
  [1, 2, 3, 4, 5, 6, 7, 8, 10, 12].map((weeks) => [weeks, howOften(weeks)]),
);

/** @type {Spec} */
export const UNTIL = {
  name: "until",
  label: "Until",
  kind: "date",
  hint: "Left empty, until you cancel.",
};

/** @param {Values} values */
export const repeatSent = ({ everyWeeks, until }) => ({
  everyWeeks: Number(everyWeeks),
  until: until || null,
});
