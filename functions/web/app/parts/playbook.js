// A marketing playbook, for one customer group.
import { capitalised } from "../core/format.js";
import { html } from "../core/view.js";

/** @param {{page: import("../core/types.js").Playbook["segments"][0]}} props */
export function PlaybookPage({ page }) {
  const weeks = [...new Set(page.calendar.map((post) => post.week))].sort((a, b) => a - b);
  /** @type {(title: string, text: string) => unknown} */
  const point = (title, text) =>
    html`<li><strong dir="auto">${title}</strong><p dir="auto">${text}</p></li>`;
  return html`
    <h3>Where to be seen</h3>
    <ul class="tiles">${page.platforms.map((platform) => point(platform.name, platform.why))}</ul>
    <h3>Posts, week by week</h3>
    <ol class="tiles">
      ${weeks.map(
        (week) => html`<li>
          <strong>Week ${week}</strong>
          ${page.calendar
            .filter((post) => post.week === week)
            .map(
              (post) =>
                html`<p class="hint">${post.platform} · ${post.kind}</p><p dir="auto">${post.idea}</p>`,
            )}
        </li>`,
      )}
    </ol>
    <h3>From stranger to regular</h3>
    <ol class="tiles">${page.funnel.map((step) => point(capitalised(step.stage), step.action))}</ol>`;
}
