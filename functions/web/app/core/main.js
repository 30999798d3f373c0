// The frame around every screen.
import { render } from "preact";
import { Button, Loaded, Notice } from "../parts/basics.js";
import { SignInAgain } from "../parts/sign-in.js";
import { finishHostedSignIn, isGuest, isSample, setSample, signOut, token } from "./account.js";
import { call, get, Problem } from "./api.js";
import { deviceZone } from "./clock.js";
import { useLoad, useStayingFresh } from "./hooks.js";
import { currentScreen, go, home, ROUTES } from "./routes.js";
import { html, useEffect, useRef, useState } from "./view.js";

/** @typedef {import("./types.js").Me} Me */

/** The screen for this address, with the owner as they now stand. */
async function arrive() {
  const address = currentScreen();
  const [asked, search] = address.split("?");
  /** @type {Me | null} */
  const me = token() ? await get("/v1/me") : null;
  if (me && !me.settings.timeZone) {
    const timeZone = deviceZone();
    me.settings = await call("PATCH", "/v1/settings", { timeZone }).catch(() => me.settings);
  }
  const isOpen = me && Object.hasOwn(ROUTES, asked) && (ROUTES[asked].isOpen?.(me) ?? true);
  const name = isOpen ? asked : me ? home(me) : "welcome";
  const { default: Screen } = await import(`../screens/${name}.js`).catch(() => {
    throw new Problem({ code: "unloaded", detail: "This screen could not load." });
  });
  const shown = isOpen ? address : name;
  if (currentScreen() === address) history.replaceState(null, "", `#/${shown}`);
  const query = Object.fromEntries(new URLSearchParams(isOpen ? search : ""));
  return { me, name, query, Screen, key: `${name} ${query.id} ${isSample()}` };
}

/** @param {unknown} error */
async function unlessSuspended(error) {
  if (!(error instanceof Problem && error.code === "account_suspended")) throw error;
  const { default: Screen } = await import("../screens/suspended.js");
  return { me: null, name: "welcome", query: error.suspension, Screen, key: "suspended" };
}

/** @param {{hasSignInFailed: boolean}} props */
function App({ hasSignInFailed }) {
  const place = useLoad(() => arrive().catch(unlessSuspended));
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const hasMoved = useRef(false);
  const { me, name, query, key } = place.data ?? {};
  // The last screen stays in view until the next has loaded.
  const [moves, setMoves] = useState(0);
  async function move() {
    setMoves((count) => count + 1);
    await place.reload();
    setMoves((count) => count - 1);
  }
  useEffect(() => addEventListener("hashchange", move), []);
  useEffect(() => {
    if (!name) return;
    document.title = `${ROUTES[name].title} · Shingle`;
    if (hasMoved.current) main.current?.focus({ preventScroll: true });
    hasMoved.current = true;
    scrollTo(0, 0);
  }, [key]);
  // A browser remembers a failed import until the page is loaded again.
  const retry = place.problem?.code === "unloaded" ? async () => location.reload() : place.reload;
  return html`
    <button type="button" class="skip" onClick=${() => main.current?.focus()}>Skip to the content</button>
    <${Header} me=${me} name=${name} />
    <main ref=${main} tabindex="-1" class=${`on-${name}`} aria-busy=${moves > 0}>
      ${hasSignInFailed && !me && html`<${Notice} tone="bad">That sign-in did not work. Try again.<//>`}
      <${Loaded} from=${{ ...place, reload: retry }}>
        ${(/** @type {any} */ { Screen }) => html`<${Screen} key=${key} me=${me} query=${query} refresh=${place.reload} />`}
      <//>
    </main>
    <${SignInAgain} />`;
}

/** @param {Me | null} [me] */
async function countsFor(me) {
  const [told, asked] = await Promise.all([
    me && get("/v1/notifications"),
    me?.isLive && get("/v1/bookings?status=requested"),
  ]);
  return {
    unread: told?.items.filter((/** @type {{isRead: boolean}} */ one) => !one.isRead).length,
    requests: asked?.items?.length ? `${asked.items.length}${asked.next ? "+" : ""}` : "",
  };
}

/** @type {(count: unknown, meaning: string) => unknown} */
const badge = (count, meaning) =>
  Boolean(count) &&
  html` <span class="tag warn">${count}<span class="unseen"> ${meaning}</span></span>`;

/** @param {{me?: Me | null, name?: string}} props */
function Header({ me, name }) {
  const [isOpen, setOpen] = useState(false);
  const links = Object.entries(ROUTES).filter(([, route]) => me && route.isInMenu?.(me));
  const counts = useLoad(() => countsFor(me), [me]);
  useStayingFresh(counts.reload);
  const { unread, requests } = counts.data ?? {};
  /** @type {Record<string, unknown>} */
  const badges = { notifications: badge(unread, "new"), bookings: badge(requests, "waiting") };
  const current = name && (ROUTES[name].under ?? name);
  function leaveSample() {
    setSample(false);
    if (isGuest()) signOut();
    else go("");
  }
  return html`
    <header class="top">
      <div class="bar">
        <a class="wordmark" href="#/">Shingle</a>
        ${
          me &&
          html`
            ${requests && html`<a class="button quiet menu" href="#/bookings">Requests${badges.bookings}</a>`}
            <${Button} class="menu" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>Menu${!requests && badges.notifications}<//>
            <nav aria-label="Main" class=${isOpen ? "open" : ""} onClick=${() => setOpen(false)}>
              ${links.map(
                ([to, { title }]) =>
                  html`<a href="#/${to}" aria-current=${to === current ? "page" : null}>${title}${badges[to]}</a>`,
              )}
            </nav>`
        }
      </div>
      ${
        me &&
        isSample() &&
        html`<p class="sample">
          This is a made-up business. Yours is untouched.
          <${Button} look="quiet" onClick=${leaveSample}>Leave the example<//>
        </p>`
      }
    </header>`;
}

const hasSignInFailed = await finishHostedSignIn().then(
  () => false,
  () => true,
);
render(
  html`<${App} hasSignInFailed=${hasSignInFailed} />`,
  /** @type {Element} */ (document.getElementById("app")),
);
