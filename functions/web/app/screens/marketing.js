import { get } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { html } from "../core/view.js";
import { Card, Empty, Heading, Loaded } from "../parts/basics.js";
import { PlaybookPage } from "../parts/playbook.js";

/** @typedef {[import("../core/types.js").Playbook, import("../core/types.js").Catalog]} Marketing */

export default function Marketing() {
  const loading = useLoad(() => Promise.all([get("/v1/playbook"), get("/v1/catalog")]));
  return html`
    <${Heading} title="Marketing" lead="A playbook and a calendar for each customer group." />
    <${Loaded} from=${loading}>
      ${(/** @type {Marketing} */ [playbook, { segments }]) => html`
        ${segments.length === 0 && html`<${Empty} title="No customer groups">Add one under Packages.<//>`}
        ${segments.map((segment) => {
          const page = playbook.segments.find((one) => one.segmentId === segment.id);
          return html`<${Card} title=${segment.name}>
            ${page ? html`<${PlaybookPage} page=${page} />` : html`<${Empty} title="No playbook yet">This group was added after your proposal.<//>`}
          <//>`;
        })}`}
    <//>`;
}
