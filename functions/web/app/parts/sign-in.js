// Signing in, the first time and when a token has expired.
import { email, HOSTED, hostedSignInUrl, keepTokens, signOut } from "../core/account.js";
import { call } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { html, useEffect, useState } from "../core/view.js";
import { Button, Dialog, Loaded } from "./basics.js";
import { Form } from "./forms.js";

/** @param {string} address */
export async function signInLocally(address) {
  keepTokens({ id_token: (await call("POST", "/local/token", { email: address })).token });
}

/** @param {{onDone: () => void, onClose: () => void}} props */
export function LocalSignIn({ onDone, onClose }) {
  const hint = "This Shingle runs on your own computer, so there is no password.";
  const fields = [{ name: "email", label: "Your email", kind: "email", hint, isRequired: true }];
  const save = (/** @type {any} */ typed) => signInLocally(typed.email).then(onDone);
  return html`<${Dialog} title="Sign in" onClose=${onClose}><${Form} fields=${fields} save=${save} verb="Continue" /><//>`;
}

export function SignInAgain() {
  const [isNeeded, setNeeded] = useState(false);
  useEffect(() => {
    addEventListener("sign-in-needed", () => setNeeded(true));
    addEventListener("signed-in", () => setNeeded(false));
  }, []);
  const leave = html`<${Button} look="quiet" onClick=${signOut}>Sign out<//>`;
  const again = () => signInLocally(email());
  return (
    isNeeded &&
    html`<${Dialog} title="Sign in again">
      <p>Your sign-in has run out. Everything you typed is still here.</p>
      ${
        HOSTED
          ? html`<div class="actions"><${InAnotherTab} />${leave}</div>`
          : html`<${Form} fields=${[]} save=${again} verb="Continue as ${email()}">${leave}<//>`
      }
    <//>`
  );
}

/** This tab stays as it is, and hears of the new token. */
function InAnotherTab() {
  return html`<${Loaded} from=${useLoad(() => hostedSignInUrl(""))}>
    ${(/** @type {string} */ url) => html`<a class="button primary" href=${url} target="_blank">Sign in, in a new tab</a>`}
  <//>`;
}
