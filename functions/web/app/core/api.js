// Calls to the public API.
import { isSample, ROOT, renew, token } from "./account.js";

const TIMEOUT_MS = 35_000; // a little longer than the gateway's
const FILE_LIMIT_MB = 4; // the API's

/** @type {Record<string, string>} Fields whose own names are not an owner's words. */
const LABELS = {
  salesPerYear: "how many",
  hours: "the time",
  unseenHours: "the unseen time",
  unitsPerSale: "the usual number",
  minimumUnits: "the minimum",
  maximumUnits: "the maximum",
  directCost: "what one costs you",
  priceHigh: "the top price",
  overheadPerYear: "running costs",
  overheadChange: "the change in running costs",
  directCosts: "the cost of each job",
  daysLessAWeek: "the days off",
  weeksLess: "the weeks off",
  incomeGoal: "the goal",
  paymentFeeRate: "card fees",
  salesTaxRate: "VAT or GST",
  startsAt: "the time",
  noticeHours: "the notice",
  mon: "Monday",
  tue: "Tuesday",
  wed: "Wednesday",
  thu: "Thursday",
  fri: "Friday",
  sat: "Saturday",
  sun: "Sunday",
  package: "what it covers or holds",
};

export class Problem extends Error {
  /** @param {{code?: string, detail?: string, retryable?: boolean, errors?: {field: string, detail: string}[], isOnlyTheGap?: boolean, reason?: string, contact?: string}} document */
  constructor({ code = "unreachable", detail, retryable = true, errors = [], ...facts }) {
    super(inOwnersWords(detail ?? "Shingle could not be reached. Check your connection."));
    this.code = code;
    this.retryable = retryable;
    /** A booking's time is free, but for the gap between jobs. */
    this.isOnlyTheGap = facts.isOnlyTheGap;
    this.suspension = { reason: facts.reason, contact: facts.contact };
    const path = detail?.match(/^([a-z][\w.[\]]*): (.*)/s);
    /** What is wrong with each field, by its path in the request. */
    this.fields = errors.length || !path ? errors : [{ field: path[1], detail: path[2] }];
  }

  /** @param {string} path The end of a field's path. */
  about(path) {
    const found = this.fields.find(({ field }) =>
      `.${field}`.replace(/\[\d+\]$/, "").endsWith(`.${path}`),
    );
    return found?.detail
      .replace(/^(?=must |is |has |cannot |makes )/, "This ")
      .replace(/^[a-z]/, (first) => first.toUpperCase());
  }
}

/** @param {string} detail "packages.a1.directCost: must be…" becomes "Direct cost must be…". */
function inOwnersWords(detail) {
  return detail.replace(
    /(?<=^|[.?] )(?:[\w[\]]+\.)*([a-z]\w*)(?:\[\d+\])?: (?:this )?(?=(must |is |has |cannot |makes |differs )?)/g,
    (_, name, rest) => {
      const words = LABELS[name] ?? name.replace(/[A-Z]/g, " $&").toLowerCase();
      return `${words[0].toUpperCase()}${words.slice(1)}${rest ? " " : ": "}`;
    },
  );
}

/** @param {unknown} error */
export const asProblem = (error) => (error instanceof Problem ? error : new Problem({}));

/**
 * The gateway may cut a large upload off, which a browser reports as a lost connection.
 * @param {unknown} body
 */
function checkFileSizes(body) {
  for (const part of body instanceof FormData ? body.values() : [body]) {
    if (!(part instanceof Blob) || part.size <= FILE_LIMIT_MB * 2 ** 20) continue;
    const size = Math.ceil((part.size / 2 ** 20) * 10) / 10;
    const detail = `This file is ${size} MB, and the limit is ${FILE_LIMIT_MB} MB. Send a smaller one.`;
    throw new Problem({ code: "too_large", detail, retryable: false });
  }
}

/**
 * What went wrong, even where a proxy or a firewall answered in Shingle's place.
 * @param {Response} response
 */
async function problemIn(response) {
  const document = await response.json().catch(() => null);
  if (document?.detail) return new Problem(document);
  if (response.status === 413)
    return new Problem({
      code: "too_large",
      detail: "This is too large. Send less.",
      retryable: false,
    });
  const detail = `Shingle is busy or not answering (error ${response.status}). Try again in a minute.`;
  return new Problem({ detail });
}

/**
 * A successful response. An expired token is renewed, and the request sent again.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{signal?: AbortSignal, key?: string}} [options]
 * @returns {Promise<Response>}
 */
export async function request(method, path, body, options = {}) {
  checkFileSizes(body);
  const isRaw = body === undefined || body instanceof Blob || body instanceof FormData;
  const headers = new Headers({ Authorization: `Bearer ${token()}` });
  if (!isRaw) headers.set("Content-Type", "application/json");
  if (options.key) headers.set("Idempotency-Key", options.key);
  if (isSample()) headers.set("X-Business", "sample");
  const signal = options.signal ?? AbortSignal.timeout(TIMEOUT_MS);
  const sent = { method, headers, signal, body: isRaw ? body : JSON.stringify(body) };
  const response = await fetch(ROOT + path, sent).catch(() => {
    throw new Problem({});
  });
  if (response.status === 401) {
    await renew();
    return request(method, path, body, options);
  }
  if (!response.ok) throw await problemIn(response);
  return response;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export const call = async (method, path, body) => (await request(method, path, body)).json();

/** @param {string} path */
export const get = (path) => call("GET", path);

/** @type {Map<string, string>} The key of each POST whose fate is unknown. */
const unanswered = new Map();

/**
 * A POST that changes something. Sent again after a lost answer, it has no second effect.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function post(path, body) {
  const same = JSON.stringify([isSample(), path, body]);
  const key = unanswered.get(same) ?? crypto.randomUUID();
  unanswered.set(same, key);
  const answer = await (await request("POST", path, body, { key })).json();
  unanswered.delete(same);
  return answer;
}

/**
 * Every item of a list, or those after one.
 * @param {string} path
 * @param {string} [cursor]
 * @returns {Promise<any[]>}
 */
export async function everything(path, cursor) {
  const page = await get(cursor ? `${path}?cursor=${cursor}` : path);
  return page.next ? [...page.items, ...(await everything(path, page.next))] : page.items;
}

/**
 * Save a file that needs the owner's token.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  saveAs(await (await request("GET", path)).blob(), name);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIMEOUT_MS);
}
