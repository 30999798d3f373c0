import { get } from "../core/api.js";
import { dayName, daysAfter, mondayOf, timeName, today, zoneOf } from "../core/clock.js";
import { useLoad, useStayingFresh } from "../core/hooks.js";
import { go } from "../core/routes.js";
import { html, useEffect } from "../core/view.js";
import { Loaded } from "../parts/basics.js";
import { BookingLink, BookingsHeading, WhoseClock } from "../parts/booking-list.js";
import { clientName, hoursOf, totalOf, workOf } from "../parts/booking-words.js";

/** @typedef {import("../core/types.js").DiaryWeek} Week */

/** @param {import("../core/own-types.js").Screen} props */
export default function Diary({ me, query }) {
  const now = today(zoneOf(me));
  const isDay = /^20\d\d-\d\d-\d\d$/.test(query.day ?? "") && Date.parse(query.day ?? "");
  const chosen = (isDay && query.day) || now;
  const monday = mondayOf(chosen);
  const loading = useLoad(() => get(`/v1/diary?from=${monday}`), [monday]);
  useStayingFresh(loading.reload);
  // Another week's bookings are never shown under this week's name.
  const week = loading.data?.days[0].day === monday ? loading.data : undefined;
  useEffect(() => {
    if (chosen !== monday) document.getElementById(chosen)?.scrollIntoView({ block: "nearest" });
  }, [chosen, Boolean(week)]);
  /** @type {(days: number, label: string, sign: string) => unknown} */
  const step = (days, label, sign) =>
    html`<a class="button secondary" href="#/diary?day=${daysAfter(monday, days)}" aria-label=${label}>${sign}</a>`;
  const jump = (/** @type {any} */ { target }) =>
    target.value >= "2000" && go(`diary?day=${target.value}`);
  return html`
    <div class="narrow stack">
      <${BookingsHeading} on="diary" />
      <div class="weeks">
        ${step(-7, "The week before", "‹")}
        <h2 class="plain" aria-live="polite">${dayName(monday, daysAfter(monday, 6))}</h2>
        ${step(7, "The week after", "›")}
      </div>
      <div class="spread">
        <label class="go-to small">Go to <input type="date" value=${chosen} onChange=${jump} /></label>
        ${monday !== mondayOf(now) && html`<a class="button quiet" href="#/diary">This week</a>`}
      </div>
      <${WhoseClock} me=${me} />
    </div>
    <${Loaded} from=${{ ...loading, data: week }}>
      ${(/** @type {Week} */ { days }) => html`<div class="week">${days.map((day) => html`<${Day} key=${day.day} ...${day} isToday=${day.day === now} />`)}</div>`}
    <//>`;
}

/** @param {Week["days"][0] & {isToday: boolean}} props */
function Day({ day, hours, isDayOff, isClosed, bookings, isToday }) {
  const open = hours.map((ends) => ends.map(timeName).join("–")).join(", ");
  return html`<section id=${day} class="card ${isToday ? "today" : ""} ${isClosed ? "closed" : ""}">
    <div class="day-top">
      <div>
        <h3>${dayName(day)} ${isToday && html`<span class="tag good">Today</span>`}</h3>
        <p class="hint">${isDayOff ? "Day off" : open || "No hours"}</p>
      </div>
      <a class="button quiet" href="#/add-booking?day=${day}">Add<span class="unseen"> a booking on ${dayName(day)}</span></a>
    </div>
    <ul class="booking-links">
      ${bookings.map((one) => html`<${BookingLink} key=${one.id} booking=${one} when=${hoursOf(one)} title=${clientName(one)} detail="${workOf(one)}, ${totalOf(one)}" />`)}
    </ul>
  </section>`;
}
