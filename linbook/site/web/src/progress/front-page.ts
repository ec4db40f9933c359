// The front page's way back into the book, and its account of what is done.
import { all, element } from "../elements";
import * as storage from "../storage";
import { BOOKMARK } from "./bookmark";
import type { Exercise } from "./exercises";
import { addressOf, begun, countDone, inWords, links, tally } from "./marks";

const panel = element("div", { className: "progress" });
const account = element("details");

function goOn(href: string, where: string): HTMLElement {
  const link = element("a", { className: "button primary", href }, "Continue");
  const place = element("span", { id: "progress-place" }, where);
  link.setAttribute("aria-describedby", place.id);
  return element("p", {}, link, place);
}

const titleOf = (link: Element) => link.querySelector(".number + span")?.textContent;

/** To the bookmark, or without one to the exercise after the last that is done. */
function wayOn(book: Exercise[], chapters: HTMLAnchorElement[]): HTMLElement[] {
  const saved = storage.loadItem(BOOKMARK);
  const chapter = chapters.find(({ href }) => href.endsWith(`/${saved?.page}.html`));
  if (saved && chapter) {
    const address = new URL(chapter.href);
    address.hash = saved.anchor ?? "";
    const where = [titleOf(chapter), saved.label].filter(Boolean).join(" · ");
    return [goOn(address.href, where)];
  }
  const last = book.findLastIndex(({ done }) => done);
  const next = book[last + 1] ?? book.find(({ done }) => !done);
  return last >= 0 && next ? [goOn(addressOf(next), `Exercise ${next.number}`)] : [];
}

export function showOnFrontPage(book: Exercise[], chapters: HTMLAnchorElement[]): void {
  const rows = chapters.flatMap((link) => {
    const own = begun(link, book);
    const title = titleOf(link) ?? link.textContent;
    return own.length ? [element("p", {}, title), links(own)] : [];
  });
  account.replaceChildren(element("summary", {}, inWords(book)), ...rows);
  panel.replaceChildren(
    ...wayOn(book, chapters),
    ...(countDone(book) ? [account] : []),
  );
  if (!panel.hasChildNodes()) panel.remove();
  else if (!panel.isConnected)
    all(document, "main :is(h1, .lede)").at(-1)?.after(panel);

  for (const link of all<HTMLAnchorElement>(document, ".chapter-list dt a")) {
    const own = begun(link, book);
    if (own.length) link.after(tally(own));
  }
}
