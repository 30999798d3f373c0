// Runs a real build in the owner's sample business, which is kept apart from their own.
import { setSample } from "../core/account.js";
import { call, get, post } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { html } from "../core/view.js";
import { Heading, Loaded } from "../parts/basics.js";

const ANSWERS = {
  businessName: "Example Headshots",
  businessType: "headshot photographer",
  location: "Pittsburgh, PA",
  currency: "USD",
  contactLink: "hello@example.com",
  differentiator: "Relaxed portraits for people who hate being photographed.",
  incomeGoal: "$4,500 a month take-home",
  taxRate: "25%",
  overheadPerYear: 12000,
  billableHoursPerWeek: 25,
  weeksPerYear: 46,
  maxSalesPerYear: 320,
  currentServices: [
    {
      name: "Mini",
      hours: 1,
      directCost: 5,
      price: 120,
      per: "session",
      share: 3,
      features: ["One look", "Two retouched images"],
    },
    {
      name: "Studio",
      hours: 2.5,
      directCost: 15,
      price: 260,
      per: "session",
      share: 5,
      features: ["Three looks", "Six retouched images", "Posing coaching"],
    },
    {
      name: "Brand day",
      hours: 6,
      directCost: 60,
      price: 700,
      share: 1,
      features: ["Half a day at your workplace", "Thirty retouched images"],
    },
  ],
  customerSegments: [
    {
      name: "Job seekers",
      avatar: "Managers in their 30s and 40s who want to look current",
      painPoints: ["a dated profile photo"],
    },
  ],
};

// Made up, like the business, and so on addresses that are reserved for examples.
const PRICE_LISTS = {
  "https://example.com/prices": "Mini $140\nStudio $295\nBrand day $650",
  "https://example.org/rates":
    "A mini costs $175.\nThe studio sitting costs $380.\nA brand day costs $950.",
};

async function begin() {
  setSample(true);
  if ((await get("/v1/me")).state === "interviewing") {
    await call("PATCH", "/v1/interview", ANSWERS);
    for (const [url, text] of Object.entries(PRICE_LISTS))
      await post("/v1/market/evidence", { url, text });
    await post("/v1/builds", { engine: "guided" });
  }
  location.replace("#/");
}

export default function Example() {
  return html`<${Heading} title="Setting up an example" /><${Loaded} from=${useLoad(begin)}>${() => null}<//>`;
}
