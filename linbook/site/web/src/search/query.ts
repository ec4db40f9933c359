// Reads a query as a list of ideas: the book's own names, and the words left over.
import type { Topic } from "./book";
import { speller } from "./spelling";
import { nameKey, spelt, stem } from "./words";

export interface Idea {
  words: string;
  topics: Topic[];
}

export interface Reading {
  ideas: Idea[];
  /** The reader's words that the book lacks. */
  lacking: string[];
  /** The query with those corrected, or left out. */
  searched: string;
}

const LONGEST_NAME = 7;
const MOST_WORDS = 30;

/** A term's own name comes before another's alias, and that before a symbol: H0, h₀. */
function likeliest(topics: Topic[], key: string): Topic[] {
  const terms = topics.filter(({ entry }) => entry.kind === "term");
  const own = terms.filter(({ entry }) => nameKey(spelt(entry.title)) === key);
  return [own, terms].find(({ length }) => length > 0) ?? topics;
}

export function reader(topics: Topic[], texts: string[]): (query: string) => Reading {
  const named = new Map<string, Topic[]>();
  for (const topic of topics) {
    for (const key of new Set(topic.names.map((name) => nameKey(spelt(name))))) {
      named.set(key, [...(named.get(key) ?? []), topic]);
    }
  }
  const names = topics.flatMap((topic) => topic.names);
  const spell = speller([...texts, ...named.keys()], names);

  /** The longest name comes first: "standard error" says nothing of "error". */
  function ideasIn(parts: string[], alone: boolean): Idea[] {
    for (let length = Math.min(parts.length, LONGEST_NAME); length > 0; length--) {
      const span = parts.slice(0, length);
      const key = nameKey(span);
      // Among other words, a letter is seldom a symbol: "in R", "t test".
      const found = key.length > 1 || alone ? named.get(key) : undefined;
      const idea = { words: span.join(" "), topics: likeliest(found ?? [], key) };
      if (length === 1 || (found && (length > 2 || stem(span[0])))) {
        const rest = ideasIn(parts.slice(length), alone);
        return span.some(stem) ? [idea, ...rest] : rest;
      }
    }
    return [];
  }

  return (query) => {
    const lacking: string[] = [];
    const joined = query.replace(/\b([a-z])_\{?([a-z]{1,2})\b\}?/gi, "$1$2"); // S_xy
    const searched = joined.replace(/[\p{L}\p{M}\p{N}'’]+/gu, (word, at) => {
      const parts = spelt(word);
      if (parts.length !== 1 || named.has(nameKey(parts))) return word;
      const meant = spell(
        word,
        at + word.length === joined.length ? joined : undefined,
      );
      if (meant !== word) lacking.push(word);
      return meant ?? "";
    });
    // "What does it mean" does not ask about the mean.
    const asked = searched.replace(
      /(?<=\bwhat (?:does|do|did) .+)\bmean(?= in\b|\W*$)/i,
      "",
    );
    const parts = spelt(asked).slice(0, MOST_WORDS);
    const ideas = ideasIn(parts, parts.filter(stem).length === 1);
    return { ideas, lacking, searched: searched.replace(/\s+/g, " ").trim() };
  };
}
