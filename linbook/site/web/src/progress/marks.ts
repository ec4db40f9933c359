// What shows progress: a tick beside an exercise, a chapter's tally and its exercises.
import { all, element, find } from "../elements";
import { siteUrl } from "../site";
import * as storage from "../storage";
import type { Exercise } from "./exercises";

export const countDone = (some: Exercise[]) => some.filter(({ done }) => done).length;

export const addressOf = ({ url, id }: Exercise) => siteUrl(`${url}#exercise-${id}`);

export const inWords = (some: Exercise[]) =>
  `${countDone(some)} of ${some.length} exercise${some.length > 1 ? "s" : ""} done`;

/** The exercises on the page that a link leads to, if any of them is done. */
export function begun(link: HTMLAnchorElement, book: Exercise[]): Exercise[] {
  // The contents' link to the page that is showing is a bare "#".
  const page = (address: string) => address.replace(/(\.html)?([?#].*)?$/, "");
  const own = book.filter(({ url }) => page(siteUrl(url)) === page(link.href));
  return countDone(own) ? own : [];
}

export function tally(own: Exercise[]): HTMLElement {
  const done = countDone(own);
  const className = `progress-tally${done === own.length ? " is-done" : ""}`;
  const words = inWords(own);
  const properties = { className, role: "img", ariaLabel: words, title: words };
  return element("span", properties, `${done}/${own.length}`);
}

export function links(own: Exercise[]): HTMLElement {
  const items = own.map((exercise) => {
    const { number, done } = exercise;
    const link = element("a", { href: addressOf(exercise) }, number);
    link.ariaLabel = `Exercise ${number}, ${done ? "done" : "not done"}`;
    link.classList.toggle("is-done", done);
    return element("li", {}, link);
  });
  return element("ul", { className: "progress-links" }, ...items);
}

export function tick({ id, done }: Exercise): void {
  const head = document.getElementById(`exercise-${id}`)?.querySelector(".box-head");
  if (done)
    head?.append(element("span", { className: "progress-tick is-done" }, "Done"));
}

/** A mark made by hand still counts if a later edition gives its exercise a check. */
export function setUpMarking(): void {
  for (const root of all(document, "section.exercise")) {
    const name = root.id.replace("exercise-", "done:");
    if (root.matches(".checked") && !storage.load(name, "done")) continue;
    const box = element("input", { type: "checkbox", autocomplete: "off" });
    box.ariaLabel = `Mark as done: ${find(root, ".box-number").textContent}`;
    // "no" is saved too, or an older file would bring the mark back.
    box.onchange = () => storage.save(name, { done: box.checked ? "yes" : "no" });
    root.append(element("label", { className: "progress-mark" }, box, "Mark as done"));
    storage.follow(name, () => {
      box.checked = storage.load(name, "done") === "yes";
    });
  }
}
