// The section, example or exercise that the reader last reached in a chapter.
import { all } from "../elements";
import { PAGE } from "../live/cell";
import * as storage from "../storage";

export const BOOKMARK = "place:book";

/** Such as "Section 4.3" or "Exercise 4.2". */
function labelOf(part: Element | null | undefined): string {
  if (!part) return "";
  const box = part.querySelector(":scope > .box-head .box-number");
  const section = part.querySelector(":scope > * > .section-number");
  if (section) return `Section ${section.textContent.trim()}`;
  return box?.textContent ?? labelOf(part.parentElement?.closest("section"));
}

export function setUpBookmark(): void {
  // A look at the glossary, or at a chapter's opening, does not move it.
  if (!document.querySelector("h1 .chapter-number")) return;
  const parts = all(document, "main section section[id]");
  let noted: Element | undefined;
  const note = () => {
    const part = parts.findLast((part) => {
      const { top, height } = part.getBoundingClientRect();
      return height > 0 && top < innerHeight / 3;
    });
    if (!part || part === noted) return;
    noted = part;
    storage.saveQuietly(BOOKMARK, {
      page: PAGE,
      anchor: part.id,
      label: labelOf(part),
    });
  };
  addEventListener("scroll", note, { passive: true });
  // Another tab may have moved it meanwhile.
  document.addEventListener("visibilitychange", () => {
    noted = undefined;
  });
}
