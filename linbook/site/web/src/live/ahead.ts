// Loads a language before Run is pressed, but only for a reader who has shown interest.
import type { LiveCell } from "./cell";

// For this tab alone, so that one Run does not make every later visit load Python.
const HAS_RUN = "linbook:has-run";

export function prepare(cells: LiveCell[]): void {
  if (Reflect.get(navigator, "connection")?.saveData) return;
  cells[0]?.language.prepare(cells.map((cell) => cell.original));
}

export function noteRun(): void {
  try {
    sessionStorage.setItem(HAS_RUN, "yes");
  } catch {
    // Then each page waits to be asked.
  }
}

export function hasRun(): boolean {
  try {
    return sessionStorage.getItem(HAS_RUN) !== null;
  } catch {
    return false;
  }
}
