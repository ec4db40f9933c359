// Gives each visible cell its buttons. Neither the editor nor Python loads until used.
import { all } from "../elements";
import { hasRun, prepare } from "./ahead";
import { LiveCell } from "./cell";
import { setUpOpenFile } from "./open-file";
import { cells, reviewResults } from "./order";
import { python } from "./python";
import { setUpSandbox } from "./sandbox";

export { cells };

for (const root of all(document, ".cell.live")) cells.push(new LiveCell(root, python));
for (const root of all(document, ".open-file")) setUpOpenFile(root);
for (const root of all(document, ".sandbox-notebook")) setUpSandbox(root, python);
reviewResults();
if (hasRun()) addEventListener("load", () => prepare(cells));
