// The view library, as the rest of the app uses it.
import htm from "htm";
import { h } from "preact";

export { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => any} */
export const html = htm.bind(h);

/**
 * Say something to a screen reader, once.
 * @param {string} text
 */
export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.getElementById("announcer")?.replaceChildren(line);
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
