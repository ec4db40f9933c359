// Reads a number as a student types it. Nothing here knows the answer.

export interface Reading {
  value: number;
  /** The power of ten of the last digit that counts: −2 for 0.50, and 3 for 115,000. */
  place: number;
}

export interface Typed {
  /** Two when a comma or a point could be either mark; the English reading is first. */
  readings: Reading[];
  /** What follows the number, with any currency sign moved to the end. */
  words: string;
}

const DIGITS = String.raw`[.,]?\d(?:[\d.,]|[ '’_](?=\d{3}(?!\d)))*`;
const WHOLE = new RegExp(
  [
    `^(?<sign>[+-]?) ?(?<top>${DIGITS})`,
    `(?: ?/ ?(?<bottom>${DIGITS})`,
    String.raw`|e(?<power>[+-]?\d+)`,
    String.raw`| ?[x×*·] ?10 ?(?:\^|\*\*) ?[({]?(?<tens>[+-]?\d+)[)}]?)?`,
    " ?(?<rest>.*)$",
  ].join(""),
);
const POINT_STYLE = /^(\d*|[1-9]\d{0,2}(?:,\d{2})*(?:,\d{3})+)(?:\.(\d*))?$/;
const COMMA_STYLE = /^(\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/;
const CURRENCY = /[$£€]/;
// Any digit but those of units such as mm2, s^-1 and 1/min.
const SECOND_NUMBER = /(^|[^\p{L}^-]|^-)(?!1\/\p{L})\d/u;

function tidy(text: string): string {
  return text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[º˚]/g, "°")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[−‐-―]/g, "-")
    .replaceAll("⁄", "/")
    .replace(/\s+/g, " ")
    .trim();
}

/** Moves the decimal point without the rounding error of a multiplication. */
export function shift({ value, place }: Reading, power: number): Reading {
  const [mantissa, exponent] = value.toExponential().split("e");
  return {
    value: Number(`${mantissa}e${Number(exponent) + power}`),
    place: place + power,
  };
}

function readDigits(digits: string): Reading[] {
  const joined = digits.replace(/[ '’_]/g, "").replace(/([.,]\d+)\.$/, "$1");
  const readings = [POINT_STYLE, COMMA_STYLE].flatMap((style) => {
    const [matched, grouped = "", decimals] = style.exec(joined) ?? [];
    if (!matched) return [];
    const whole = grouped.replace(/\D/g, "");
    const zeros = whole.length - whole.replace(/0+$/, "").length;
    const value = Number(`${whole}.${decimals ?? ""}0`);
    return [{ value, place: decimals ? -decimals.length : zeros }];
  });
  return readings[0]?.value === readings[1]?.value ? readings.slice(0, 1) : readings;
}

function divide(tops: Reading[], bottoms: Reading[]): Reading[] {
  if (!tops.length || !bottoms.length) return [];
  return [{ value: tops[0].value / bottoms[0].value, place: -Infinity }];
}

/** Undefined if the text is not one number, with or without words after it. */
export function readNumber(text: string): Typed | undefined {
  const sign = CURRENCY.exec(text)?.[0] ?? "";
  const bare = tidy(text.replace(CURRENCY, ""))
    .replace(/^([^=]*=|[≈~]|about) ?/, "")
    .replace(/^([+-]?)10(?=\^|\*\*)/, "$11×10");
  const parts = WHOLE.exec(bare)?.groups;
  if (!parts || SECOND_NUMBER.test(parts.rest)) return undefined;

  const top = readDigits(parts.top);
  const readings = (parts.bottom ? divide(top, readDigits(parts.bottom)) : top)
    .map((reading) => shift(reading, Number(parts.power ?? parts.tens ?? 0)))
    .map((r) => (parts.sign === "-" ? { ...r, value: -r.value } : r))
    .filter((reading) => Number.isFinite(reading.value));
  return readings.length ? { readings, words: parts.rest + sign } : undefined;
}
