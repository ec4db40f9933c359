// One visible code cell, with its buttons.
import { button, element, find, setText } from "../elements";
import * as storage from "../storage";
import { noteRun, prepare } from "./ahead";
import { type Language, type Outcome, type Progress, STOPPED } from "./messages";
import { files } from "./open-file";
import { inOrder, isAsBuilt, reviewResults, shortcut, upTo } from "./order";
import { OutputArea } from "./output";
import { Source } from "./source";

const HOW_TO_RUN = matchMedia("(pointer: coarse)").matches
  ? ""
  : "Shift+Enter runs it.";
// A lab has the name of its chapter, and must not share its saved work.
const FOLDER = document.querySelector(".task") ? "labs/" : "";
export const PAGE =
  FOLDER + (location.pathname.replace(/^.*\/|\.html$/g, "") || "index");
/** How the name of every edit saved on this page begins. */
export const EDITS = `edit:${PAGE}:`;

/** Sends a `change` event whenever its code changes. */
export class LiveCell extends EventTarget {
  private readonly code: Source;
  private readonly output: OutputArea;
  private readonly name: string;
  private readonly status = element("span", {
    className: "cell-status",
    role: "status",
  });
  private readonly buttons = {
    stop: button("Stop", () => this.stop(), "cell-button"),
    undo: button("Undo", () => this.undoReset(), "cell-button"),
    reset: button("Reset", () => this.reset(), "cell-button"),
    edit: button("Edit", () => this.edit(), "cell-button"),
    run: button("Run", () => this.run(), "cell-button cell-run"),
  };
  private stopper?: AbortController;
  private latest: Promise<unknown> = Promise.resolve();
  /** All that went into the result on show, unless that is the book's. */
  private ranWith?: string;
  /** The reader's code, from a Reset until the next change. */
  private undone?: string;
  private said = { text: "", isProblem: false };

  constructor(
    readonly root: HTMLElement,
    readonly language: Language,
  ) {
    super();
    const input = find(root, ".cell_input");
    this.name = EDITS + root.id;
    this.code = new Source(
      input,
      language.name,
      () => this.save(HOW_TO_RUN),
      () => this.run(),
    );
    this.output = new OutputArea(root, input);
    const controls = [this.status, ...Object.values(this.buttons)];
    input.append(element("div", { className: "cell-controls" }, ...controls));
    storage.follow(this.name, () => {
      this.code.set(storage.load(this.name, "code") ?? this.code.original);
      if (!this.code.edited && !this.running) this.forgetRun();
      this.changed(this.code.edited ? "Run it to see the result of your code." : "");
    });
  }

  get source(): string {
    return this.code.text;
  }

  get original(): string {
    return this.code.original;
  }

  get running(): boolean {
    return this.stopper !== undefined;
  }

  /** Run the cell; with a check's key, mark it too. */
  async run(key?: string): Promise<Outcome> {
    if (this.running) return {};
    const running = this.runOnce(key);
    this.latest = running;
    return running;
  }

  stop(): void {
    this.stopper?.abort();
  }

  async edit(): Promise<void> {
    try {
      await this.code.edit();
      prepare(upTo(this));
      if (!this.running) this.say(HOW_TO_RUN);
    } catch {
      this.say("The editor could not be downloaded. Press Edit to try again.", true);
    }
    this.review();
  }

  addButton(control: HTMLElement): void {
    this.buttons.edit.before(control);
  }

  /** Show the buttons that apply, and whether the result is out of date. */
  review(): void {
    const ran = this.ranWith !== undefined;
    const outdated = ran ? this.ranWith !== this.inputs() : !isAsBuilt(this);
    const { text, isProblem } = this.said;
    const warn = outdated && ran && !this.running && !isProblem;
    setText(this.status, warn ? "Out of date. Run it again." : text);
    this.status.classList.toggle("problem", isProblem);
    const { stop, undo, reset, run } = this.buttons;
    const focused = [stop, undo, reset].find((b) => b === document.activeElement);
    stop.hidden = !this.running;
    undo.hidden = this.undone === undefined;
    reset.hidden = !this.original || !(this.code.edited || this.code.editing || ran);
    if (focused?.hidden) (undo.hidden ? run : undo).focus();
    run.ariaDisabled = String(this.running);
    this.root.classList.toggle("running", this.running);
    this.root.classList.toggle("outdated", outdated);
  }

  private inputs(): string {
    const opened = [...files.values()].map((file) => [file.name, file.lastModified]);
    return JSON.stringify([inOrder(this), opened]);
  }

  private async runOnce(key?: string): Promise<Outcome> {
    this.stopper = new AbortController();
    this.say("Waiting for another cell…");
    noteRun(this.language);
    const cells = (key ? undefined : shortcut(this)) ?? inOrder(this);
    const [inputs, unedited] = [this.inputs(), isAsBuilt(this)];
    const above = cells[0].id !== this.root.id;
    // The last result stays until there is a new one, since packages may load first.
    let begun = false;
    const begin = () => {
      if (!begun) this.output.begin();
      [begun, this.ranWith] = [true, inputs];
    };
    const onProgress = (progress: Progress) => {
      if (progress.type === "loading") this.say(progress.text);
      else if (progress.type === "reached") this.say("Running…");
      else if (progress.type === "started") {
        begun = false;
        this.say(above ? "Running the cells above…" : "Running…");
      } else {
        begin();
        this.output.add(progress.output, unedited);
        this.review();
      }
    };
    const phone = matchMedia("(max-width: 36rem)").matches;
    const job = { cells, files: [...files.values()], key, phone };
    const outcome = await this.language.run(job, onProgress, this.stopper.signal);
    if (!outcome.halted) begin();
    if (outcome.error)
      this.output.fail(outcome.error, this.language.adviceOn(outcome.error));
    await this.output.settled();
    this.stopper = undefined;
    if (outcome.halted) this.say(outcome.halted, outcome.halted !== STOPPED);
    else this.say(outcome.error ? "Ended with an error." : "Done.");
    return outcome;
  }

  private async reset(): Promise<void> {
    this.stop();
    await this.latest;
    const mine = this.code.edited ? this.source : this.undone;
    this.code.set(this.original);
    this.code.closeEditor();
    this.forgetRun();
    this.save(mine === undefined ? "" : "The book’s code is back.", mine);
  }

  private undoReset(): void {
    this.code.set(this.undone ?? this.source);
    this.save("Your code is back.");
  }

  private forgetRun(): void {
    if (this.ranWith !== undefined) this.output.restore();
    this.ranWith = undefined;
  }

  private save(status: string, undone?: string): void {
    const { text: code, original } = this.code;
    if (this.code.edited) storage.save(this.name, { code, original });
    else storage.remove(this.name);
    this.changed(status, undone);
  }

  private changed(status: string, undone?: string): void {
    this.undone = undone;
    if (!this.running) this.say(status);
    reviewResults();
    this.dispatchEvent(new Event("change"));
  }

  private say(text: string, isProblem = false): void {
    this.said = { text, isProblem };
    this.review();
  }
}
