// WebKit would begin a line with the comma that follows a formula, whatever the styles.
import { all } from "../elements";

/** Move such marks into the formula's span, inside which no line can break. */
export function keepPunctuationWithFormulas(): void {
  for (const formula of all(document, "span.math")) {
    const text = formula.nextSibling;
    if (!(text instanceof Text)) continue;
    const marks = text.data.match(/^[,.;:?!)”’]+/)?.[0];
    if (!marks) continue;
    text.deleteData(0, marks.length);
    formula.append(marks);
  }
}
