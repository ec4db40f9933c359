// Loads a language before Run is pressed, but only for a reader who has shown interest.
import type { LiveCell } from "./cell";
import type { Language } from "./messages";

// For this tab alone, so that one Run does not make every later visit load a language.
const flag = ({ name }: Language) => `linbook:has-run:${name}`;

export function prepare(cells: LiveCell[]): void {
  if (Reflect.get(navigator, "connection")?.saveData) return;
  cells[0]?.language.prepare(cells.map((cell) => cell.original));
}

export function noteRun(language: Language): void {
  try {
    sessionStorage.setItem(flag(language), "yes");
  } catch {
    // Then each page waits to be asked.
  }
}

export function hasRun(language: Language): boolean {
  try {
    return sessionStorage.getItem(flag(language)) !== null;
  } catch {
    return false;
  }
}
