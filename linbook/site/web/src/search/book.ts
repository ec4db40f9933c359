// The book as linbook/site/html/search.py cuts it up, and the names that it teaches.
import { nameKey, phrase, spelt } from "./words";

export interface Passage {
  kind: string;
  title: string;
  anchor: string;
  /** What else a reader might call its subject. */
  names: string[];
  text: string;
  /** The words in bold, and the titles of its boxes. */
  points: string[];
  /** The functions that its code calls. */
  calls: string;
  /** For a symbol, the link to where it is introduced. */
  leads: string;
}

export interface Page {
  url: string;
  number: string;
  title: string;
  passages: Passage[];
}

export interface Place {
  page: Page;
  passage: Passage;
}

/** A term, a symbol or a section that has names, and the passage that teaches it. */
export interface Topic {
  entry: Passage;
  names: string[];
  teacher: Passage;
}

export const isEntry = ({ kind }: Passage): boolean =>
  kind === "term" || kind === "symbol";

/** The section that sets the term in bold or defines it, or else says most about it. */
function teacherOf(title: string, page?: Page): Passage | undefined {
  const wanted = phrase(title);
  const key = nameKey(spelt(title));
  const claim = ({ title, points, text }: Passage) =>
    (points.some((point) => nameKey(spelt(point)) === key) ? 1000 : 0) +
    (phrase(title) === wanted ? 1000 : 0) +
    (phrase([title, ...points].join(" ")).includes(wanted) ? 100 : 0) +
    (points.map(phrase).some((point) => point.trim() && wanted.includes(point))
      ? 50
      : 0) +
    phrase(text).split(wanted.slice(0, -1)).length;
  return page?.passages
    .filter(({ kind }) => kind === "section")
    .map((section) => ({ section, claim: claim(section) }))
    .sort((a, b) => b.claim - a.claim)[0]?.section;
}

function topic({ page, passage: entry }: Place, pages: Page[]): Topic {
  const { kind, title, names, leads, text } = entry;
  if (kind === "term") {
    const teacher = teacherOf(title, page) ?? entry;
    return { entry, names: [title, ...names], teacher };
  }
  if (kind !== "symbol") return { entry, names, teacher: entry };
  const [file, anchor] = leads.split("#");
  const linked = pages.find(({ url }) => url === `book/${file}`);
  const section = linked?.passages.find((passage) => passage.anchor === anchor);
  return { entry, names, teacher: section ?? teacherOf(text, linked) ?? entry };
}

export const topicsOf = (places: Place[], pages: Page[]): Topic[] =>
  places
    .filter(({ passage }) => isEntry(passage) || passage.names.length > 0)
    .map((place) => topic(place, pages));
