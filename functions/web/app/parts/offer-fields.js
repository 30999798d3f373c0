// The fields of a package, a customer group and a storefront, wherever they are edited.
import { TIERS, UNITS } from "../core/format.js";

/** @typedef {import("./forms.js").FieldSpec} FieldSpec */

/** @type {Record<string, FieldSpec>} */
export const PACKAGE = {
  name: { name: "name", label: "Name", isRequired: true },
  price: { name: "price", label: "Price", kind: "money", isRequired: true },
  per: { name: "per", label: "Charged", options: UNITS },
  hours: {
    name: "hours",
    label: "Hours",
    kind: "number",
    hint: "For one sale, with travel and admin.",
    isRequired: true,
  },
  directCost: { name: "directCost", label: "What one sale costs you", kind: "money", empty: "0" },
  unitsPerSale: {
    name: "unitsPerSale",
    label: "Units in one sale",
    kind: "number",
    empty: "1",
    hint: "Such as hours or square feet billed.",
  },
  share: {
    name: "share",
    label: "Sales mix",
    kind: "number",
    empty: "1",
    hint: "A 2 sells twice as often as a 1.",
  },
  tier: { name: "tier", label: "Tier", options: { "": "None", ...TIERS } },
  headline: { name: "headline", label: "Headline", empty: "" },
  subtext: { name: "subtext", label: "Line under the headline", empty: "" },
  description: { name: "description", label: "Description", kind: "long", empty: "" },
  features: {
    name: "features",
    label: "What is included",
    kind: "lines",
    hint: "One on each line.",
  },
};

/** @type {FieldSpec[]} */
export const SEGMENT = [
  { name: "name", label: "Name", isRequired: true },
  { name: "avatar", label: "Who they are, and what they care about", kind: "long" },
  { name: "painPoints", label: "What troubles them", kind: "lines", hint: "One on each line." },
  { name: "buyingTriggers", label: "What makes them book", kind: "lines" },
  { name: "objections", label: "What holds them back", kind: "lines" },
  { name: "maxSalesPerYear", label: "Most sales to them in a year", kind: "number" },
];

/** @type {FieldSpec[]} */
export const SIGN = [
  { name: "name", label: "Business name", isRequired: true },
  { name: "trade", label: "What you do", isRequired: true },
  { name: "location", label: "Where", isRequired: true },
  { name: "tagline", label: "Opening line", kind: "long", empty: "" },
  {
    name: "contactLink",
    label: "How to reach you",
    hint: "An email, a phone number or a booking page.",
  },
];
