// A reader's answers and edits, as docs/browser.md describes them. Each is an item of
// its own, so that two tabs never write over each other's work.

const PREFIX = "linbook:v1:";
const WORK = /^(answer|edit|cell):/;

type Fields = Record<string, string>;
type Listener = (name: string, elsewhere: boolean) => void;

const listeners: Listener[] = [];
let refused = false;

/** Storage may be blocked or full, and the page carries on without it. */
function attempt<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

function announce(name: string, elsewhere: boolean): void {
  for (const listener of listeners) listener(name, elsewhere);
}

/** The text saved in one field of an item. Anything unreadable counts as absent. */
export function load(name: string, field: string): string | undefined {
  const value = attempt((s) => JSON.parse(s.getItem(PREFIX + name) ?? "")[field]);
  return typeof value === "string" ? value : undefined;
}

export function save(name: string, fields: Fields): void {
  refused = !attempt((storage) => {
    storage.setItem(PREFIX + name, JSON.stringify(fields));
    return true;
  });
  announce(name, false);
}

export function remove(name: string): void {
  attempt((storage) => storage.removeItem(PREFIX + name));
  announce(name, false);
}

/** Remove items, and have the page let go of them too. */
export function clear(names: string[]): void {
  refused = false;
  for (const name of names) {
    attempt((storage) => storage.removeItem(PREFIX + name));
    announce(name, true);
  }
}

export function savedNames(): string[] {
  return (attempt(Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .filter((name) => WORK.test(name));
}

export const lastSaveFailed = (): boolean => refused;

export function onAnyChange(listener: () => void): void {
  listeners.push(listener);
}

/** The names that something on this page is showing. */
export const followed = new Set<string>();

/** Call `restore` now, and whenever another tab or a Clear button changes the item. */
export function follow(name: string, restore: () => void): void {
  followed.add(name);
  listeners.push((changed, elsewhere) => elsewhere && changed === name && restore());
  restore();
}

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) announce(key.slice(PREFIX.length), true);
});
