// Gives each visible cell its buttons. Neither the editor nor a language loads until used.
import { all } from "../elements";
import { hasRun, prepare } from "./ahead";
import { LiveCell } from "./cell";
import { setUpOpenFile } from "./open-file";
import { cells, cellsIn, reviewResults } from "./order";
import { python } from "./python";
import { r } from "./r";
import { setUpSandbox } from "./sandbox";

export { cells };

export const languageShown = () =>
  document.documentElement.dataset.language === "r" ? r : python;

for (const root of all(document, ".cell.live")) cells.push(new LiveCell(root, python));
for (const root of all(document, ".r-live")) cells.push(new LiveCell(root, r));
for (const root of all(document, ".open-file")) setUpOpenFile(root);
for (const root of all(document, ".sandbox-notebook")) setUpSandbox(root, python);
reviewResults();

/** A tab that was opened in the background waits until the reader turns to it. */
function loadAhead(): void {
  if (!document.hidden && hasRun(languageShown())) prepare(cellsIn(languageShown()));
}
addEventListener("load", () => {
  loadAhead();
  document.addEventListener("visibilitychange", loadAhead);
});
