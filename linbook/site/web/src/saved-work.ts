// The foot of the page: what is saved, how to move or clear it, and edits with no cell.
import "./checks";
import { button, element, setText } from "./elements";
import { EDITS, PAGE } from "./live/cell";
import { onFrontPage } from "./progress";
import { BOOKMARK } from "./progress/bookmark";
import * as storage from "./storage";
import { exportWork, importWork } from "./work-file";

const isEditHere = (name: string) => name.startsWith(EDITS);
const isBookmarkHere = (name: string) =>
  name === BOOKMARK && storage.load(name, "page") === PAGE;

/** Edits to cells that a later edition of the page has changed or dropped. */
function strays(names: string[]): HTMLElement[] {
  return names.flatMap((name) => {
    const code = storage.followed.has(name) ? undefined : storage.load(name, "code");
    if (code === undefined) return [];
    const start = storage.load(name, "original")?.split("\n")[0] ?? "";
    const why = "You wrote this in a cell that the book has since changed. It began ";
    return element(
      "div",
      { className: "stray-edit" },
      element("p", {}, why, element("code", {}, start)),
      element("div", { className: "highlight" }, element("pre", {}, code)),
      button("Discard", () => storage.clear([name])),
    );
  });
}

/** A retired exercise has no form to fill, so its address lists the reader's answers. */
function showRetired(place: HTMLElement): void {
  const name = `answer:${place.dataset.retired}`;
  const answers = storage
    .savedNames()
    .filter((saved) => saved === name || saved.startsWith(`${name}--`))
    .flatMap(
      (saved) => storage.load(saved, "typed") ?? storage.load(saved, "chosen") ?? [],
    );
  if (!answers.length) return;
  place.append(
    element("p", {}, "You gave these answers to it:"),
    element("ul", {}, ...answers.map((answer) => element("li", {}, answer))),
  );
}

function setUpSavedWork(main: HTMLElement): void {
  const status = element("p", { role: "status", tabIndex: -1 });
  const controls = element("div", { className: "saved-controls" });
  const edits = element("div");
  const picker = element("input", { type: "file", accept: ".json", hidden: true });
  main.append(
    element("div", { className: "saved-work" }, edits, status, controls, picker),
  );

  function tell(text: string): void {
    status.textContent = text;
    status.focus();
  }

  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) tell(await importWork(file));
    picker.value = ""; // So that the same file can be chosen again.
  };

  const onThisPage = () =>
    storage
      .savedNames()
      .filter((n) => storage.followed.has(n) || isEditHere(n) || isBookmarkHere(n));

  function confirm(): void {
    const clearing = (names: () => string[]) => () => {
      storage.clear([...new Set([...storage.followed, ...names()])]);
      tell("Cleared.");
    };
    const keep = button("Keep them", () => {
      refresh();
      controls.querySelector<HTMLElement>("button:last-child")?.focus();
    });
    status.textContent =
      "Clear your answers, edits and progress? This cannot be undone.";
    controls.replaceChildren(
      ...(onFrontPage ? [] : [button("Clear this page", clearing(onThisPage))]),
      button("Clear the whole book", clearing(storage.savedNames)),
      keep,
    );
    keep.focus();
  }

  function refresh(): void {
    // Someone who has only read is not told about saving at the foot of each chapter.
    const any = storage.savedNames().some((name) => onFrontPage || name !== BOOKMARK);
    let text = any ? "Your work is saved in this browser only." : "";
    if (storage.lastSaveFailed()) {
      text =
        "This browser is not saving your work, which will go when you leave the page.";
    }
    setText(status, text);
    controls.replaceChildren(
      ...(any ? [button("Export work", exportWork)] : []),
      ...(any || onFrontPage ? [button("Import work", () => picker.click())] : []),
      ...(any ? [button("Clear saved work", confirm)] : []),
    );
    edits.replaceChildren(...strays(onThisPage().filter(isEditHere)));
  }

  storage.onAnyChange(refresh);
  refresh();
}

document.querySelectorAll<HTMLElement>("[data-retired]").forEach(showRetired);

// The imports above have by now said which items this page shows.
const main = document.querySelector("main");
if (
  main &&
  (onFrontPage || storage.followed.size || storage.savedNames().some(isEditHere))
) {
  setUpSavedWork(main);
}
