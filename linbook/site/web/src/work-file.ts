// A reader's work as a file, to take to another browser. docs/browser.md has the format.
import { saveFile } from "./elements";
import * as storage from "./storage";

const FORMAT = "linbook-work";
const VERSION = 1;
const MOST_MEGABYTES = 20;
const MOST_ITEMS = 10_000;
const FOREIGN = "It is not a file of work exported from this book.";
const DAMAGED = "It is damaged or incomplete. Export it again.";

/** What each kind of item is called, and the field that it cannot be without. */
const KINDS: Record<string, { noun: string; needs?: string }> = {
  answer: { noun: "answer" },
  edit: { noun: "edit", needs: "code" },
  cell: { noun: "sandbox cell" },
  done: { noun: "mark", needs: "done" },
  practice: { noun: "practice question", needs: "draw" },
  place: { noun: "reading place", needs: "page" },
};

type Item = [name: string, fields: storage.Fields];

/** Its message is for the reader. */
class Refusal extends Error {}

const kindOf = (name: string) => name.split(":")[0];

function isItem(entry: [string, unknown]): entry is Item {
  const [name, fields] = entry;
  if (!storage.isWork(name) || !storage.isFields(fields)) return false;
  const { at, ...content } = fields;
  const { needs } = KINDS[kindOf(name)];
  const whole = needs ? needs in content : Object.keys(content).length > 0;
  return whole && (at === undefined || storage.timeOf(fields) > 0);
}

function savedItems(): Item[] {
  return storage
    .savedNames()
    .sort()
    .map((name): [string, unknown] => [name, storage.loadItem(name)])
    .filter(isItem);
}

export function exportWork(): void {
  const items = Object.fromEntries(savedItems());
  const text = JSON.stringify({ format: FORMAT, version: VERSION, items }, null, 1);
  const name = `linear-models-work-${new Date().toISOString().slice(0, 10)}.json`;
  saveFile(name, new Blob([text, "\n"], { type: "application/json" }));
}

function parse(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw new Refusal(!text.trim() || text.includes(FORMAT) ? DAMAGED : FOREIGN);
  }
}

async function read(file: File): Promise<Item[]> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Refusal(`It is over ${MOST_MEGABYTES} MB, too large to be saved work.`);
  }
  const { format, version, items } = parse(await file.text());
  if (format !== FORMAT) throw new Refusal(FOREIGN);
  if (typeof version === "number" && version > VERSION) {
    throw new Refusal("It comes from a later version of the book. Import it there.");
  }
  if (version !== VERSION || !storage.isRecord(items)) throw new Refusal(DAMAGED);
  const entries = Object.entries(items);
  if (entries.length > MOST_ITEMS) {
    throw new Refusal(`It holds over ${MOST_ITEMS.toLocaleString("en")} items.`);
  }
  if (!entries.every(isItem)) throw new Refusal(DAMAGED);
  return entries;
}

/** Such as "2 answers and 1 edit". */
function counted(items: Item[]): string {
  const parts = Object.entries(KINDS).flatMap(([kind, { noun }]) => {
    const count = items.filter(([name]) => kindOf(name) === kind).length;
    if (!count) return [];
    return kind === "place" ? `the ${noun}` : `${count} ${noun}${count > 1 ? "s" : ""}`;
  });
  return new Intl.ListFormat("en-GB").format(parts);
}

function merge(items: Item[]): string {
  const here = new Map(savedItems());
  const [added, newer, older, undated, same]: Item[][] = [[], [], [], [], []];
  for (const item of items) {
    const [name, theirs] = item;
    const ours = here.get(name);
    const lead = storage.timeOf(theirs) - storage.timeOf(ours);
    if (!ours) added.push(item);
    else if (storage.sameWork(ours, theirs)) same.push(item);
    else (lead > 0 ? newer : lead < 0 ? older : undated).push(item);
  }
  // The same work takes its later time, or a third file from between the two would win.
  const redated = same.filter(
    ([name, theirs]) => storage.timeOf(theirs) > storage.timeOf(here.get(name)),
  );
  if (!storage.saveAll([...added, ...newer, ...redated])) {
    throw new Refusal("This browser has no room for it, or does not allow saving.");
  }
  const say = (some: Item[], before: string, after = "") =>
    some.length ? [`${before} ${counted(some)}${after}.`] : [];
  return [
    ...(added.length + newer.length ? [] : ["Nothing new was brought in."]),
    ...say(added, "Brought in"),
    ...say(newer, "Updated", " from newer work in the file"),
    ...say(older, "Kept", " from this browser, where the work is newer"),
    ...say(
      undated,
      "Kept",
      " from this browser, since neither version is known to be newer",
    ),
    ...say(same, "Already here:"),
  ].join(" ");
}

/** Brings in all that is new or newer, or nothing. The result is for the reader. */
export async function importWork(file: File): Promise<string> {
  try {
    return merge(await read(file));
  } catch (error) {
    const why = error instanceof Refusal ? error.message : "It could not be read.";
    return `${file.name} was not imported. ${why} Your work here is unchanged.`;
  }
}
