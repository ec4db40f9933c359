// The forms by which words and symbols are compared, however they were typed.
import { stemmer } from "stemmer";

export const WORD = /\d+(?:\.\d+)+|[\p{L}\p{M}\p{N}]+(?:['’][st]\b)?/gu;

// What a question is framed with, as opposed to what it asks about.
const FRAME = new Set(
  `a about an and any are as at be between by calculate can cant compute could define
  definition did difference do does doesnt dont explain find for from get happens had
  has have help how i if in into is isnt it its know look me meaning my need of on or
  please should so stand tell than that the there this to use used using versus vs want
  was we what when where whether which who why will with work would you
  your`.split(/\s+/),
);
const GREEK: Record<string, string> = Object.fromEntries(
  "αalpha βbeta εepsilon ηeta λlambda μmu πpi σsigma φphi χchi"
    .split(" ")
    .map((pair) => [pair[0], pair.slice(1)]),
);
const LETTER = `(${Object.values(GREEK).join("|")}|[b-z])`;
const ACCENT_FIRST = new RegExp(`\\b(hat|bar) ${LETTER}(?![a-z])`, "g");
const SYMBOL = new RegExp(
  `\\b${LETTER}(?: ?(\\d))?(?: ?(hat|bar))?( \\d)?(?= |$)`,
  "g",
);

/** In small letters and one spelling, with a symbol spelt out: β̂₁ is "betahat1". */
export const bare = (word: string): string =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/^(.)\u0302/, "$1hat")
    .replace(/^(.)\u0304/, "$1bar")
    .replace(/['’]s$|[\p{M}'’]/gu, "")
    .replace(/[α-ω]/g, (letter) => GREEK[letter] ?? letter)
    .replace(/(?<=\w{3}[^c])is(?=e[ds]?$|ing$|ations?$)/, "iz");

export const isFrame = (word: string): boolean => FRAME.has(word);

const stems = new Map<string, string>();

/** Empty if the word is too common to help. */
export function stem(word: string): string {
  if (!stems.has(word)) stems.set(word, isFrame(bare(word)) ? "" : stemmer(bare(word)));
  return stems.get(word) ?? "";
}

export const words = (text: string): string[] =>
  text.replace(/\bR ?\^?[2²](?!\d)/gi, "R squared").match(WORD) ?? [];

/** The bare words of a query or a name. "beta 1 hat" and "\hat\beta_1" are one each. */
export const spelt = (text: string): string[] =>
  words(text)
    .map(bare)
    .join(" ")
    .replace(ACCENT_FIRST, "$2$1")
    .replace(SYMBOL, (_, letter, index = "", accent = "", lateIndex = "") =>
      [letter, accent, index, lateIndex.trim()].join(""),
    )
    .split(" ")
    .filter(Boolean);

/** One key for "Q-Q plots" and "qqplot". A stem would join estimator with estimate. */
export const nameKey = (parts: string[]): string =>
  parts
    .map((word) => word.replace(/^(?:versus|v)$/, "vs").replace("squared", "square"))
    .map((word) => word.replace(/(?<=.{3})s$/, ""))
    .filter((word) => !/^(?:the|is|are)$/.test(word))
    .join("");

/** Stems between spaces, so that `includes` finds one phrase in another. */
export const phrase = (text: string): string =>
  ` ${words(text).map(stem).filter(Boolean).join(" ")} `;
