import { email, HOSTED, isSample, signOut } from "../core/account.js";
import { call, get } from "../core/api.js";
import { zoneOptions } from "../core/clock.js";
import { capitalised } from "../core/format.js";
import { useAction, useLoad } from "../core/hooks.js";
import { html, useState } from "../core/view.js";
import { Button, Card, Heading, Loaded, Trouble } from "../parts/basics.js";
import { Branding } from "../parts/branding.js";
import { Coaching, Memories } from "../parts/coaching.js";
import { Form } from "../parts/forms.js";
import { showSaved } from "../parts/saved.js";
import { SecondFactor } from "../parts/second-factor.js";
import { YourData } from "../parts/your-data.js";

/** @param {import("../core/own-types.js").Screen} props */
export default function Settings({ me: { settings, isLive }, refresh }) {
  /** @param {object} changes */
  async function save(changes) {
    await call("PATCH", "/v1/settings", changes);
    await refresh();
    showSaved();
  }
  const fields = [
    { name: "advisorName", label: "Your advisor's name", isRequired: true },
    { name: "timeZone", label: "Your time zone", options: zoneOptions(settings.timeZone ?? "UTC") },
  ];
  return html`
    <div class="narrow stack">
      <${Heading} title="Settings" />
      <${Card} title="Your advisor">
        <${Form} fields=${fields} values=${settings} save=${save} />
        <${Voices} saved=${settings.advisorPersonality} save=${save} />
      <//>
      ${isLive && html`<${Coaching} /><${Memories} />`}
      ${isLive ? html`<${Card} title="Your storefront's look"><p>Its colour, logo, photos and words are on the <a href="#/storefront">Storefront</a> screen.</p><//>` : html`<${Branding} />`}
      <${Card} title="Your account">
        ${isLive && html`<p>Thinking of something new? <a href="#/finder">Open the idea finder</a>.</p>`}
        <div class="spread"><p>Signed in as ${email()}</p><${Button} onClick=${signOut}>Sign out<//></div>
      <//>
      ${HOSTED ? html`<${SecondFactor} />` : html`<${Card} title="Two-step sign-in"><p>This Shingle runs on your own computer, where an email alone signs you in. Passwords and two-step sign-in exist only where Shingle is hosted on AWS.</p><//>`}
      ${!isSample() && html`<${YourData} />`}
    </div>`;
}

/** @param {{saved: string, save: (changes: object) => Promise<void>}} props */
function Voices({ saved, save }) {
  const [chosen, setChosen] = useState(saved);
  const { run, problem } = useAction();
  /** @param {string} id */
  function choose(id) {
    setChosen(id);
    save({ advisorPersonality: id }).catch((error) => run(() => Promise.reject(error)));
  }
  return html`<${Loaded} from=${useLoad(() => get("/v1/settings/voices"))}>
    ${(/** @type {{items: {id: string, preview: string}[]}} */ { items }) => html`
      <fieldset class="field choices">
        <legend>Voice</legend>
        ${items.map(
          ({ id, preview }) => html`<label>
            <input type="radio" name="voice" checked=${id === chosen} onChange=${() => choose(id)} />
            <span><strong>${capitalised(id)}</strong> <q class="hint">${preview}</q></span>
          </label>`,
        )}
        <${Trouble} problem=${problem} />
      </fieldset>`}
  <//>`;
}
