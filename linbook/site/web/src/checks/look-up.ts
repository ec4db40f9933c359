// Looks a typed number up in the key that linbook/teaching/checks/number.py made.
import { type Reading, readNumber, shift } from "./read-number";

type Interval = [low: number, high: number];

export interface NumberKey {
  precision: string;
  unit: string;
  /** A pattern for the ways to write the unit. */
  spellings: string;
  /** The words that may come before the unit, each with its power of ten. */
  multiples: Record<string, number>;
  proportion: boolean;
  right: Interval;
  mistakes: Interval[];
  coarse: { place: number; interval: Interval }[];
  near: Interval;
}

/** As much of a key as tells a right answer from any other. */
export type RightKey = Pick<NumberKey, "right" | "spellings" | "multiples">;

export type Finding =
  | { is: "right" | "coarse" | "near" | "wrong" | "scale" | "unit" | "unreadable" }
  | { is: "mistake"; position: number }
  | { is: "separator"; values: number[] };

/** The power of ten that the words stand for, or undefined if they are another unit. */
function powerOf(words: string, key: RightKey): number | undefined {
  const spellings = new RegExp(`^(${key.spellings})$`);
  const isUnit = (text: string) => spellings.test(text.replace(/[ .()]/g, ""));
  if (isUnit(words)) return 0;
  return Object.entries(key.multiples).find(([word]) => {
    const rest = words.slice(word.length);
    return words.startsWith(word) && !/^\p{L}/u.test(rest) && isUnit(rest);
  })?.[1];
}

const within = (value: number, [low, high]: Interval) => low <= value && value <= high;

export function isRight(text: string, key: RightKey): boolean {
  const typed = readNumber(text);
  const power = typed && powerOf(typed.words, key);
  if (!typed || power === undefined) return false;
  return within(shift(typed.readings[0], power).value, key.right);
}

function find({ value, place }: Reading, key: NumberKey): Finding {
  const holds = (interval: Interval) => within(value, interval);
  if (holds(key.right)) return { is: "right" };
  const position = key.mistakes.findIndex(holds);
  if (position >= 0) return { is: "mistake", position };
  if (key.coarse.some((c) => c.place === place && holds(c.interval))) {
    return { is: "coarse" };
  }
  return { is: holds(key.near) ? "near" : "wrong" };
}

/** How many powers of ten lie between a reading and the answer. */
function remoteness({ value }: Reading, { right: [low, high] }: NumberKey): number {
  return Math.abs(Math.log10(Math.abs((2 * value) / (low + high))));
}

const nearlyRight = ({ is }: Finding) => ["right", "coarse", "near"].includes(is);

export const asksPercent = (key: NumberKey) => /^(%|per ?cent)/.test(key.unit);

export function lookUp(text: string, key: NumberKey): Finding {
  const typed = readNumber(text);
  if (!typed) return { is: "unreadable" };
  const power = powerOf(typed.words, key);
  if (power === undefined) return { is: "unit" };
  const [first, second] = typed.readings.map((reading) => shift(reading, power));

  const finding = find(first, key);
  if (finding.is === "right") return finding;
  if (second) {
    const nearer = remoteness(second, key) < remoteness(first, key);
    if (nearlyRight(find(second, key)) || (finding.is === "wrong" && nearer)) {
      return { is: "separator", values: typed.readings.map(({ value }) => value) };
    }
  }
  if (finding.is !== "wrong") return finding;

  // A percentage may have been given for a proportion, or the other way round.
  const fits = (moved: number) => nearlyRight(find(shift(first, moved), key));
  const doubtful = key.proportion
    ? power === 0 && ((first.value > 1 && first.value <= 100) || fits(-2))
    : (asksPercent(key) ? !typed.words : power < 0) && fits(2);
  return doubtful ? { is: "scale" } : finding;
}
