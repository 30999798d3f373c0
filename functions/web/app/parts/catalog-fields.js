// The fields of a package, a customer group and a storefront, wherever they are edited.

/** @typedef {import("./forms.js").FieldSpec} FieldSpec */

/** @type {FieldSpec[]} */
export const COPY = [
  { name: "headline", label: "Headline", empty: "" },
  { name: "subtext", label: "Line under the headline", empty: "" },
];

/** @type {FieldSpec[]} */
export const SEGMENT = [
  { name: "name", label: "Name", isRequired: true },
  { name: "avatar", label: "Who they are, and what they care about", kind: "long" },
  { name: "painPoints", label: "What troubles them", kind: "lines", hint: "One on each line." },
  { name: "buyingTriggers", label: "What makes them book", kind: "lines" },
  { name: "objections", label: "What holds them back", kind: "lines" },
  { name: "maxSalesPerYear", label: "Most jobs for them in a year", kind: "number" },
];

/** @type {FieldSpec[]} */
export const BUSINESS_DETAILS = [
  { name: "name", label: "Business name", isRequired: true },
  { name: "trade", label: "What you do", isRequired: true },
  { name: "location", label: "Where", isRequired: true },
  { name: "tagline", label: "Opening line", kind: "long", empty: "" },
  {
    name: "contactLink",
    label: "How to reach you",
    hint: "An email, a phone number or a booking page.",
  },
  {
    name: "terms",
    label: "Your terms",
    kind: "lines",
    hint: "Deposits, call-out fees, cancelling. One on each line. A fee here is not added to a total.",
  },
];
