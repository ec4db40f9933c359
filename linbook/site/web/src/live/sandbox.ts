// The sandbox's cells can be added to and removed, and leave as a notebook.
import { button, element, setText } from "../elements";
import { loadNotebook, saveNotebook } from "../notebook";
import * as storage from "../storage";
import { EDITS, LiveCell, PAGE } from "./cell";
import type { Language } from "./messages";
import { files } from "./open-file";
import { cells, cellsIn, reviewResults } from "./order";

const PLACES = `cell:${PAGE}:`;

/** An added cell follows one of the book's, in `order` among others that do. */
interface Place {
  after: string;
  order: number;
}

const slots: Slot[] = [];

/** A cell with the buttons that remove it, bring it back and add another. */
class Slot {
  readonly root = element("div", { className: "cell-slot" });
  private readonly name: string;
  private readonly remove = button("Remove", () => this.set(true), "cell-button");
  private readonly undo = button("Undo", () => this.set(false), "cell-button");
  private readonly notice = element("div", { className: "cell-removed" });

  constructor(
    readonly cell: LiveCell,
    readonly place: Place,
  ) {
    this.name = PLACES + cell.root.id;
    const add = button("Add a cell", () => this.addAnother(), "cell-button cell-add");
    cell.addButton(this.remove);
    cell.root.replaceWith(this.root);
    this.root.append(cell.root, this.notice, add);
    slots.push(this);
  }

  private get isAdded(): boolean {
    return this.place.order > 0;
  }

  /** Keep in step with other tabs, and with Clear. */
  follow(): void {
    storage.follow(this.name, () => {
      if (this.isAdded && !storage.load(this.name, "after")) this.drop();
      else this.show(storage.load(this.name, "removed") === "yes");
    });
  }

  private addAnother(): void {
    const { after, order } = this.place;
    const next = slots[slots.indexOf(this) + 1]?.place;
    const id = `added-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    const slot = addSlot(id, this.cell.language, {
      after,
      order: next?.after === after ? (order + next.order) / 2 : order + 1,
    });
    slot.save(false);
    slot.show(false);
    // If storage is blocked, the cell must not be taken for one that has been cleared.
    if (storage.load(slot.name, "after")) slot.follow();
    slot.cell.edit();
  }

  private set(removed: boolean): void {
    this.cell.stop();
    if (removed && this.isAdded && !this.cell.source.trim()) {
      this.discard();
      return;
    }
    this.save(removed);
    this.show(removed);
    (removed ? this.undo : this.remove).focus();
  }

  private save(removed: boolean): void {
    const fields: Record<string, string> = removed ? { removed: "yes" } : {};
    const { after, order } = this.place;
    if (this.isAdded) storage.save(this.name, { ...fields, after, order: `${order}` });
    else if (removed) storage.save(this.name, fields);
    else storage.remove(this.name);
  }

  private show(removed: boolean): void {
    const start = element("code", {}, this.cell.source.trim().split("\n")[0]);
    const discard = button("Discard", () => this.discard(), "cell-button");
    this.notice.replaceChildren(element("span", {}, "Removed: ", start), this.undo);
    if (this.isAdded) this.notice.append(discard);
    this.notice.hidden = !removed;
    this.cell.root.hidden = removed;
    reviewResults();
  }

  private discard(): void {
    slots[slots.indexOf(this) - 1].root
      .querySelector<HTMLElement>(".cell-add")
      ?.focus();
    this.drop();
    storage.clear([EDITS + this.cell.root.id, this.name]);
  }

  private drop(): void {
    if (!slots.includes(this)) return;
    this.cell.stop();
    this.root.remove();
    slots.splice(slots.indexOf(this), 1);
    cells.splice(cells.indexOf(this.cell), 1);
    reviewResults();
  }
}

function addSlot(id: string, language: Language, place: Place): Slot {
  const code = element("div", { className: "highlight" }, element("pre", {}, "\n"));
  const input = element("div", { className: "cell_input" }, code);
  const root = element("div", { id, className: "cell live" }, input);
  const previous = slots.filter(
    (slot) => slot.place.after === place.after && slot.place.order <= place.order,
  );
  const before = previous[previous.length - 1];
  before.root.after(root);
  const slot = new Slot(new LiveCell(root, language), place);
  slots.splice(slots.indexOf(before) + 1, 0, ...slots.splice(-1));
  cells.splice(cells.indexOf(before.cell) + 1, 0, slot.cell);
  return slot;
}

/** Show the saved cells that the page does not have yet. */
function restore(language: Language): void {
  for (const name of storage.savedNames()) {
    const id = name.slice(PLACES.length);
    if (!name.startsWith(`${PLACES}added-`) || document.getElementById(id)) continue;
    const order = Number(storage.load(name, "order"));
    const saved = storage.load(name, "after");
    // A later edition may have dropped the cell that this one followed.
    const followed = slots.find(({ place }) => place.after === saved) ?? slots.at(-1);
    if (!saved || !followed || !(order > 0)) continue;
    addSlot(id, language, { after: followed.place.after, order }).follow();
  }
}

async function download(language: Language): Promise<void> {
  const notebook = await loadNotebook(new URL(`${PAGE}.ipynb`, location.href).href);
  // Indented as code, so that nothing in a file's name is taken for markup.
  const names = [...files.keys()].map((name) => `    ${name}`).join("\n");
  const note = `Keep these files in the same folder as this notebook:\n\n${names}`;
  const code = cellsIn(language)
    .filter(({ root, source }) => !root.hidden && source.trim())
    .map(({ source }) => source);
  const unrun = { cell_type: "code", execution_count: null, outputs: [] };
  const own = [
    ...(names ? [{ cell_type: "markdown", source: [note] }] : []),
    ...code.map((source) => ({ ...unrun, source: source.split(/(?<=\n)/) })),
  ].map((cell, index) => ({ ...cell, id: `own-${index}`, metadata: {} }));
  saveNotebook(`${PAGE}.ipynb`, { ...notebook, cells: [notebook.cells[0], ...own] });
}

export function setUpSandbox(root: HTMLElement, language: Language): void {
  for (const cell of cellsIn(language))
    new Slot(cell, { after: cell.root.id, order: 0 }).follow();
  restore(language);
  storage.onAnyChange(() => restore(language));

  const status = element("p", { className: "problem", role: "status" });
  const failed = "The notebook could not be made. Check your connection and try again.";
  const save = () =>
    download(language).then(
      () => setText(status, ""),
      () => setText(status, failed),
    );
  root.prepend(button("Download as a notebook", save, "button primary"));
  root.append(status);
}
