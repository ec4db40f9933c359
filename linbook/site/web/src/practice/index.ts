// After the checks, which have given the first draw of each question its controls.
import "../checks";
import { all } from "../elements";
import { setUpQuestion } from "./question";
import { setUpReview } from "./review";

for (const box of all(document, "section.question")) setUpQuestion(box);
for (const place of all(document, ".review")) setUpReview(place);
