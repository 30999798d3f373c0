// Markdown as elements. No HTML string is ever made, so raw HTML and images stay text.
import { lexer } from "marked";
import { h } from "preact";
import { html } from "../core/view.js";
import { Outside } from "./basics.js";

/** @type {Record<string, string>} */
const WRAPPERS = {
  strong: "strong",
  em: "em",
  del: "del",
  blockquote: "blockquote",
  list_item: "li",
};

/** @param {{text: string}} props */
export const Markdown = ({ text }) => html`<div class="prose">${parsed(text).map(element)}</div>`;

/**
 * What a screen reader should say.
 * @param {string} text
 */
export const spoken = (text) => parsed(text).map(words).join("");

/** @param {string} text */
const parsed = (text) => lexer(text, { breaks: true, gfm: true });

/** @type {(token: any) => string} */
const words = (token) =>
  token.items?.map(words).join(". ") ?? token.tokens?.map(words).join("") ?? token.text ?? " ";

/** @type {(token: any) => unknown} */
function element(token) {
  const inner = token.tokens?.map(element) ?? token.text;
  if (token.type in WRAPPERS) return h(WRAPPERS[token.type], null, inner);
  switch (token.type) {
    case "paragraph":
      return html`<p dir="auto">${inner}</p>`;
    case "heading":
      return html`<p dir="auto"><strong>${inner}</strong></p>`;
    case "list":
      return h(
        token.ordered ? "ol" : "ul",
        { start: token.start || null },
        token.items.map(element),
      );
    case "link":
      return html`<${Outside} href=${token.href}>${inner}<//>`;
    case "code":
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "table":
      return table(token);
    case "br":
      return html`<br />`;
    case "text":
    case "escape":
      return inner;
    default:
      return token.raw;
  }
}

/** @param {import("marked").Tokens.Table} token */
function table({ header, rows }) {
  /** @type {(tag: string) => (cell: import("marked").Tokens.TableCell) => unknown} */
  const cell = (tag) => (one) => h(tag, null, /** @type {any} */ (one.tokens.map(element)));
  return html`<table>
    <thead><tr>${header.map(cell("th"))}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map(cell("td"))}</tr>`)}</tbody>
  </table>`;
}
