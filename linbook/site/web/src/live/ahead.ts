// Loads a language before Run is pressed, but only for a reader who has shown interest.
import * as storage from "../storage";
import type { LiveCell } from "./cell";
import type { Language } from "./messages";

/** In milliseconds. A reader who has run nothing for so long is only reading. */
const A_MONTH = 30 * 24 * 60 * 60 * 1000;

export function prepare(cells: LiveCell[]): void {
  if (Reflect.get(navigator, "connection")?.saveData) return;
  cells[0]?.language.prepare(cells.map((cell) => cell.original));
}

export function noteRun({ name }: Language): void {
  storage.saveQuietly(`ran:${name}`, {});
}

export const hasRun = ({ name }: Language): boolean =>
  Date.now() - storage.timeOf(storage.loadItem(`ran:${name}`)) < A_MONTH;
