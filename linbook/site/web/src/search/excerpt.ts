// The stretch of a passage that best shows why it matched.
import { type Content, element } from "../elements";
import { stem, WORD } from "./words";

const LEAD_IN = 70;
const LENGTH = 210;

/** Text and <mark> elements, never HTML from a string. */
export function excerpt(text: string, stems: string[]): Content[] {
  const matches = [...text.matchAll(WORD)].filter(([word]) =>
    stems.includes(stem(word)),
  );
  const variety = (from: number) => {
    const near = matches.filter(({ index }) => index >= from && index < from + LEAD_IN);
    return new Set(near.map(([word]) => stem(word))).size;
  };
  const best = matches
    .map(({ index }) => index)
    .sort((a, b) => variety(b) - variety(a));

  const centre = best[0] ?? 0;
  const start = centre > LEAD_IN ? text.lastIndexOf(" ", centre - LEAD_IN) + 1 : 0;
  const end = `${text} `.indexOf(" ", Math.min(start + LENGTH, text.length));

  const pieces: Content[] = start > 0 ? ["… "] : [];
  let done = start;
  for (const { 0: word, index } of matches) {
    if (index < start || index >= end) continue;
    pieces.push(text.slice(done, index), element("mark", {}, word));
    done = index + word.length;
  }
  return [...pieces, text.slice(done, end), end < text.length ? " …" : ""];
}
