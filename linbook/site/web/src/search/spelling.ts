// Guesses at a word that the book lacks. The page always says when it has guessed.
import SearchableMap from "minisearch/SearchableMap";
import { bare, isFrame, spelt, stem, words } from "./words";

/**
 * The word itself if the book has it, or else the likeliest one, if any is near.
 * A word that may be unfinished comes with the query that it ends.
 */
export type Speller = (word: string, ending?: string) => string | undefined;

const NAME_COUNT = 1000;

const swaps = (word: string) =>
  [...word.slice(1)].map(
    (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2),
  );

export function speller(texts: string[], names: string[]): Speller {
  const counts = new Map<string, number>();
  const add = (word: string, by: number) =>
    counts.set(word, (counts.get(word) ?? 0) + by);
  for (const word of texts.flatMap(words)) add(word.toLowerCase(), 1);
  for (const word of names.flatMap(spelt)) add(word, NAME_COUNT);
  const known = new Set([...counts.keys()].map(stem));
  const vocabulary = SearchableMap.from<number>([...counts]);
  const commonest = (found: string[]) =>
    found
      .filter((word) => counts.has(word) && stem(word))
      .sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))[0];

  /** The next word of each name that a query has begun. */
  const completions = (query: string) =>
    names
      .filter((name) => name.toLowerCase().startsWith(query.toLowerCase()))
      .map((name) => words(name)[words(query).length - 1]?.toLowerCase());

  return (typed, ending) => {
    const word = bare(typed);
    if (isFrame(word) || known.has(stem(word))) return typed;
    // One letter turns an abbreviation or a number into a different one.
    if (/\d|^.{1,2}$|^[A-Z]{1,5}s?$/.test(typed)) return undefined;
    const within = (edits: number) =>
      [...vocabulary.fuzzyGet(word, edits).keys()].filter(
        (near) => near[0] === word[0],
      );
    return (
      commonest(ending ? completions(ending) : []) ??
      commonest(ending ? [...vocabulary.atPrefix(word).keys()] : []) ??
      commonest(word.length >= 5 ? [...within(1), ...swaps(word)] : []) ??
      commonest(word.length >= 8 ? within(2) : [])
    );
  };
}
