// What is particular to an R cell.
import { all } from "../../elements";
import type { Cell, Failure, Language } from "../messages";
import { cells as live } from "../order";
import { Runner } from "../runner";

export interface RCell extends Cell {
  /** Of its plots, in inches. */
  height?: number;
  /** The statements, counted from 1, that need a package which webR lacks. */
  skip?: number[];
  /** Whether it is meant to fail, and so goes on to its next statement. */
  goesOn?: boolean;
  edited?: boolean;
}

const SCOPES = ".solution, .example, .exercise";

const runner = new Runner("R", "_static/r-worker.js", "webr/manifest.json");

/** A cell that cannot run has no buttons, yet later ones may need part of its work. */
function withSettings(cells: Cell[]): RCell[] {
  const onPage = all(document, ".r-cell:has(> .cell_input)");
  const last = onPage.findIndex(({ id }) => id === cells.at(-1)?.id);
  return onPage
    .slice(0, last + 1)
    .filter((root) => root.closest(SCOPES) === onPage[last].closest(SCOPES))
    .map((root) => ({
      id: root.id,
      source: root.matches(".r-live")
        ? ""
        : (root.querySelector("pre")?.textContent ?? ""),
      edited: live.some((cell) => cell.root === root && cell.source !== cell.original),
      goesOn: root.matches(".tag_raises-exception"),
      ...JSON.parse(root.querySelector(".r-settings")?.textContent ?? "{}"),
      ...cells.find(({ id }) => id === root.id),
    }));
}

function adviceOn({ module, file }: Failure): string | undefined {
  if (module !== undefined) {
    return `This page has only the packages that come with R, such as stats and splines. To use ${module}, download the chapter and run it on your computer.`;
  }
  if (file === undefined) return;
  return "This page has the book’s data files, and cannot see your computer’s. Check the name.";
}

export const r: Language = {
  name: "R",
  scopes: SCOPES,
  adviceOn,
  run: (job, ...rest) =>
    runner.run({ ...job, cells: withSettings(job.cells) }, ...rest),
  prepare: () => runner.prepare([]),
};
