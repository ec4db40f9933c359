// Gives each check's question its controls.
import { all } from "../elements";
import { cells } from "../live";
import { setUpChoice } from "./choice";
import { setUpCode } from "./code";
import { setUpNumber } from "./number";
import { setUpWriting } from "./writing";

for (const root of all(document, ".check-number")) setUpNumber(root);
for (const root of all(document, ".check-choice")) setUpChoice(root);
for (const root of all(document, ".check-code")) setUpCode(root, cells);
for (const root of all(document, ".writing")) setUpWriting(root);
