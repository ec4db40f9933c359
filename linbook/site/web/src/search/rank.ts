// Finds the passages that match a query, and puts the one that teaches it first.
import MiniSearch from "minisearch";
import { isEntry, type Page, type Passage, type Place, topicsOf } from "./book";
import { type Idea, type Reading, reader } from "./query";
import { phrase, stem, words } from "./words";

export interface Results extends Reading {
  hits: Place[];
  /** The entries of the glossary and the notation that the query is mostly about. */
  entries: Passage[];
  /** The stems to mark, which include the book's words for the reader's. */
  stems: string[];
}

const KIND_WEIGHT: Record<string, number> = {
  section: 1,
  definition: 0.85,
  theorem: 0.85,
  example: 0.75,
  name: 0.7,
  opening: 0.6,
  exercise: 0.55,
};
const OTHER_KINDS = 0.5;
const OUTSIDE_CHAPTERS = 0.8;
const WORDS_APART = 0.4;
const BY_ANOTHER_NAME = 0.4;
const WEAKEST_SHOWN = 0.1;
const MOST_HITS = 30;

/** With "non-linear" closed up too, as readers often type it. */
const withCompounds = (text: string) =>
  `${text} ${(text.match(/\p{L}+(?:-\p{L}+)+/gu) ?? []).join(" ").replaceAll("-", "")}`;

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

export function searcher(pages: Page[]): (query: string) => Results {
  const places = pages.flatMap((page) =>
    page.passages.map((passage) => ({ page, passage })),
  );
  const topics = topicsOf(places, pages);
  // An entry's words count for the passage that teaches it, which is shown instead.
  const documents = places
    .filter(
      ({ passage }) => !isEntry(passage) || topics.some((t) => t.teacher === passage),
    )
    .map((place, id) => {
      const { title, points, text, calls } = place.passage;
      const taught = topics.filter(({ teacher }) => teacher === place.passage);
      const names = taught.flatMap(({ names }) => names);
      const meanings = taught.map(({ entry }) => (isEntry(entry) ? entry.text : ""));
      const fields = {
        title: withCompounds(title),
        points: withCompounds([...points, ...names].join(". ")),
        text: withCompounds([text, ...meanings, calls].join(" ")),
      };
      const whole = phrase(Object.values(fields).join(" "));
      return { id, place, ...fields, whole, headings: [title, ...points].map(phrase) };
    });
  const index = new MiniSearch({
    fields: ["title", "points", "text"],
    tokenize: words,
    processTerm: stem,
    searchOptions: { combineWith: "AND", boost: { title: 2, points: 1.5 } },
  });
  index.addAll(documents);
  const read = reader(
    topics,
    documents.flatMap(({ title, points, text }) => [title, points, text]),
  );

  const wordings = ({ words, topics }: Idea) => [
    words,
    ...topics
      .filter(({ entry }) => entry.kind === "term")
      .map(({ entry }) => entry.title),
  ];

  /** How well each passage matches an idea, from 0 to 1, and how rare the idea is. */
  function match(idea: Idea) {
    const strengths = new Map<number, number>();
    for (const wording of wordings(idea)) {
      const [found, together] = [index.search(wording), phrase(wording)];
      for (const { id, score } of found) {
        const apart = documents[id].whole.includes(together) ? 1 : WORDS_APART;
        const strength = apart * Math.sqrt(score / found[0].score);
        strengths.set(id, Math.max(strength, strengths.get(id) ?? 0));
      }
    }
    for (const name of idea.topics.flatMap(({ names }) => names).map(phrase)) {
      if (!name.trim().includes(" ")) continue; // Alone, "link" could mean anything.
      for (const { id, whole } of documents) {
        if (whole.includes(name) && !strengths.has(id))
          strengths.set(id, BY_ANOTHER_NAME);
      }
    }
    const spread = [...strengths.values()].filter((s) => s > WORDS_APART).length;
    return { idea, strengths, rarity: Math.log(1 + documents.length / (spread + 5)) };
  }

  return (query) => {
    const reading = read(query);
    const matches = reading.ideas.map(match);
    const total = sum(matches.map(({ rarity }) => rarity));
    const asked = reading.ideas.map(({ words }) => phrase(words));
    const pairs = asked.slice(1).map((second, at) => asked[at] + second.slice(1));
    const outside = query.includes("()") ? 2 : OUTSIDE_CHAPTERS; // It asks for a function.
    const askedStems = new Set(asked.join("").split(" "));

    /** The share of the query that a title holds, times the share of it that is query. */
    const echo = (heading: string) => {
      const held = matches.filter((_, at) => heading.includes(asked[at]));
      const own = heading.trim().split(" ");
      const used = own.filter((word) => askedStems.has(word)).length / own.length;
      return (sum(held.map(({ rarity }) => rarity)) / total) ** 2 * Math.sqrt(used);
    };

    const scored = documents.map(({ id, place, whole, headings }) => {
      let [score, covered] = [0, 0];
      for (const { idea, strengths, rarity } of matches) {
        const share = rarity / total;
        const teaches = idea.topics.some(({ teacher }) => teacher === place.passage);
        score += share * (teaches ? 1 + 1.5 * share ** 2 : (strengths.get(id) ?? 0));
        if (teaches || strengths.has(id)) covered += share;
      }
      if (covered === 0) return { place, score: 0 };
      score +=
        (0.3 * pairs.filter((pair) => whole.includes(pair)).length) / asked.length;
      score += 0.7 * Math.max(...headings.map(echo));
      const kind = KIND_WEIGHT[place.passage.kind] ?? OTHER_KINDS;
      const page = place.page.number ? 1 : outside;
      return { place, score: score * covered * kind * page };
    });
    scored.sort((a, b) => b.score - a.score);

    const hits = scored
      .filter(({ score }) => score > WEAKEST_SHOWN * scored[0].score)
      .slice(0, MOST_HITS)
      .map(({ place }) => place);
    const entries = matches
      .filter(({ rarity }) => rarity / total > 0.45)
      .flatMap(({ idea }) => idea.topics.map(({ entry }) => entry).filter(isEntry));
    const stems = words(reading.ideas.flatMap(wordings).join(" ")).map(stem);
    return { ...reading, hits, entries, stems: stems.filter(Boolean) };
  };
}
