// Which cells run for a cell's result, and so which results an edit puts out of date.
import type { LiveCell } from "./cell";
import type { Cell, Language } from "./messages";

/** The page's cells, each language's in order. */
export const cells: LiveCell[] = [];

export const cellsIn = (language: Language) =>
  cells.filter((cell) => cell.language === language);

const blockOf = (cell: LiveCell) => cell.root.closest(cell.language.scopes);

/** A cell and those before it. An example or a solution keeps to itself. */
export function upTo(last: LiveCell): LiveCell[] {
  const own = cellsIn(last.language);
  const before = own.slice(0, own.indexOf(last) + 1);
  return before.filter((cell) => blockOf(cell) === blockOf(last));
}

export function inOrder(last: LiveCell): Cell[] {
  return upTo(last)
    .filter((cell) => cell === last || (!cell.root.hidden && cell.source.trim()))
    .map(({ root, source }) => ({
      id: root.id,
      source,
      fallible: root.matches(".tag_starter, .tag_raises-exception"),
    }));
}

/** Whether the code that runs for this cell is all the book's own. */
export function isAsBuilt(last: LiveCell): boolean {
  return upTo(last).every(
    ({ root, source, original }) =>
      (root.hidden ? "" : source.trim()) === original.trim(),
  );
}

/** Less code, which the build has seen to give the same result as the book's. */
export function shortcut(last: LiveCell): Cell[] | undefined {
  const json = last.root.querySelector(":scope > script:not([class])")?.textContent;
  if (!json || !isAsBuilt(last)) return;
  const [unseen, source] = JSON.parse(json);
  return [
    { id: last.root.id, source: unseen },
    { id: last.root.id, source },
  ];
}

/** To be called after any change to what a cell would run. */
export function reviewResults(): void {
  for (const cell of cells) cell.review();
}
