// Figures and dates the way the owner's browser writes them. The API reads whatever they type.

/** @type {Record<string, string>} */
export const UNITS = {
  job: "per job",
  hour: "per hour",
  session: "per session",
  day: "per day",
  week: "per week",
  month: "per month",
  year: "per year",
  person: "per person",
  sqft: "per sq ft",
  other: "per unit",
};

/** @type {Record<string, string>} */
export const TIERS = { entry: "Entry", popular: "Popular", luxury: "Luxury" };

/** @type {Map<string, Intl.NumberFormat>} Making one is slow, and a redraw needs dozens. */
const formats = new Map();

/**
 * @param {string | number} value A decimal string is shown exactly.
 * @param {Intl.NumberFormatOptions} options
 */
function formatted(value, options) {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(navigator.language, options);
  formats.set(key, format);
  return format.format(/** @type {any} */ (value));
}

/**
 * @param {string | number} amount
 * @param {string} currency
 */
export const money = (amount, currency) =>
  formatted(amount, {
    style: "currency",
    currency,
    maximumFractionDigits: 4,
    trailingZeroDisplay: "stripIfInteger",
  });

/**
 * A year's figure, whose pence would only make it look surer than it is.
 * @param {string | number} amount
 * @param {string} currency
 */
export const whole = (amount, currency) =>
  formatted(amount, { style: "currency", currency, maximumFractionDigits: 0 });

/**
 * "45 min", "2 hr" or "1 hr 30 min", all of which the API reads back. Nothing for no time.
 * @param {string | number | null | undefined} hours
 */
export function duration(hours) {
  const minutes = Math.round(Number(hours ?? 0) * 60);
  const parts = [
    minutes >= 60 && `${Math.floor(minutes / 60)} hr`,
    minutes % 60 > 0 && `${minutes % 60} min`,
  ];
  return parts.filter(Boolean).join(" ");
}

/**
 * A row's price as its owner reads it, so an on-request one shows its private figure.
 * @param {Record<string, any>} row
 * @param {string | null} currency
 */
export function priceOf({ price, priceHigh, isFrom, isOnRequest, bound, per, unitName }, currency) {
  if (price === null) return "";
  const amounts = [price, priceHigh]
    .filter(Boolean)
    .map((one) => (currency ? money(one, currency) : typed(one, true)));
  const unit = unitName
    ? ` per ${unitName}`
    : ["job", "other"].includes(per)
      ? ""
      : ` ${UNITS[per]}`;
  return `${isOnRequest ? "on request, about " : isFrom ? "from " : bound === "up_to" ? "up to " : ""}${amounts.join("–")}${unit}`;
}

/** @param {string | number} value */
export const figure = (value) => formatted(value, { maximumFractionDigits: 1 });

/** @param {string | number} rate */
export const percent = (rate) => formatted(rate, { style: "percent", maximumFractionDigits: 2 });

/**
 * A number to put in a field. It has no grouping, which could be read two ways.
 * @param {string | number | null | undefined} value
 * @param {boolean} [isMoney]
 */
export const typed = (value, isMoney = false) =>
  value === null || value === undefined
    ? ""
    : formatted(value, {
        useGrouping: false,
        minimumFractionDigits: isMoney ? 2 : 0,
        maximumFractionDigits: 6,
        trailingZeroDisplay: "stripIfInteger",
        numberingSystem: "latn",
      }).replace("٫", ".");

/**
 * @param {{low: string | null, high: string | null, currency: string}} range
 */
export function span({ low, high, currency }) {
  const ends = [
    ...new Set([low, high].flatMap((end) => (end === null ? [] : money(end, currency)))),
  ];
  return `${low === null ? "up to " : high === null ? "from " : ""}${ends.join(" – ")}`;
}

/** @param {string} moment A date alone is that day, wherever the owner is. */
export const day = (moment) =>
  new Date(moment.includes("T") ? moment : `${moment}T12:00`).toLocaleDateString(
    navigator.language,
    {
      dateStyle: "medium",
    },
  );

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} word */
export const capitalised = (word) =>
  word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

/**
 * @param {string} instant
 * @param {string} timeZone
 */
export const moment = (instant, timeZone) =>
  new Date(instant).toLocaleString(navigator.language, {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone,
  });

const NORTH_AMERICAN = /^(\+?1-)?(\([2-9]\d\d\) ?|[2-9]\d\d-)?\d{3}-\d{4}$/;

/**
 * As people write it. A link has no spaces, so only a North American number keeps its dashes.
 * @param {string} link
 */
export function contactInWords(link) {
  if (!link.startsWith("tel:")) return link.replace(/^mailto:/, "");
  const number = link.slice("tel:".length).replaceAll(")-", ") ");
  return NORTH_AMERICAN.test(number) ? number : number.replaceAll("-", " ");
}
