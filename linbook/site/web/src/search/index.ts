// The search page: results as you type, best first.
import { element, find } from "../elements";
import type { Page, Place } from "./book";
import { excerpt } from "./excerpt";
import { type Results, searcher } from "./rank";

declare const BOOK_PAGES: Page[];

const search = searcher(BOOK_PAGES);
const form = find(document, ".search-form") as HTMLFormElement;
const input = form.elements.namedItem("q") as HTMLInputElement;

function showHit({ page, passage }: Place, stems: string[]): HTMLElement {
  const source = page.number ? `Chapter ${page.number} · ${page.title}` : page.title;
  return element(
    "li",
    {},
    element("span", { className: "search-source" }, source),
    element("a", { href: `${page.url}#${passage.anchor}` }, passage.title),
    element("p", {}, ...excerpt(passage.text, stems)),
  );
}

/** A count is always given with the words that were searched for. */
function summary(query: string, { hits, lacking, searched }: Results): string {
  if (!query) return "";
  if (hits.length === 0) return `Nothing in the book matches “${query}”.`;
  const best = hits.length === 1 ? "The one match" : `The ${hits.length} best matches`;
  if (lacking.length === 0) return `${best} for “${query}”.`;
  const absent = lacking.map((word) => `“${word}”`).join(" or ");
  return `The book does not use ${absent}. ${best} for “${searched}” instead.`;
}

function showResults(): void {
  const query = input.value.trim();
  const results = search(query);
  const { entries, hits, stems } = results;
  find(document, ".search-status").replaceChildren(summary(query, results));
  find(document, ".search-meanings").replaceChildren(
    ...[...new Set(entries)].map(({ title, text }) =>
      element("p", {}, element("strong", {}, title), " ", text),
    ),
  );
  find(document, ".search-results").replaceChildren(
    ...hits.map((hit) => showHit(hit, stems)),
  );
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", () => {
  showResults();
  // So that Back, from a result, returns to this query.
  history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
});
form.addEventListener("submit", (event) => event.preventDefault());
if (!input.value) input.focus();
showResults();
