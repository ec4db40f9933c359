// Shows which exercises are done, and where the reader stopped.
import { all } from "../elements";
import * as storage from "../storage";
import { BOOKMARK, setUpBookmark } from "./bookmark";
import { exercises } from "./exercises";
import { showOnFrontPage } from "./front-page";
import { begun, links, setUpMarking, tally, tick } from "./marks";

export const onFrontPage = document.body.matches(".front-page");

const chapters = all<HTMLAnchorElement>(document, "#book-contents > ol > li > a");
let shown = "";

async function show(): Promise<void> {
  const book = await exercises();
  const done = book.filter(({ done }) => done).map(({ id }) => id);
  // Most changes are keystrokes, and drawing again would drop the focus from a link.
  const state = JSON.stringify([done, onFrontPage && storage.loadItem(BOOKMARK)]);
  if (state === shown) return;
  shown = state;

  for (const old of all(document, ".progress-tick, .progress-tally, .progress-links")) {
    old.remove();
  }
  book.forEach(tick);
  for (const link of chapters) {
    const own = begun(link, book);
    if (!own.length) continue;
    link.append(tally(own));
    if (link.ariaCurrent === "page") link.parentElement?.append(links(own));
  }
  if (onFrontPage) showOnFrontPage(book, chapters);
}

setUpMarking();
setUpBookmark();
storage.onAnyChange(show);
addEventListener("pageshow", ({ persisted }) => persisted && show());
show();
