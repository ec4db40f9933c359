// Turns what a cell prints and draws into outputs, laid out as the recorded ones are.
import { send } from "../jobs";
import type { Output } from "../messages";

const MOST = { characters: 20_000, lines: 400, plots: 20, files: 20 };
const MOST_MEGABYTES = { plot: 20, file: 100 };
/** How long a slow statement's lines wait for the rest, in milliseconds. */
const PATIENCE = 250;
/** What session.R prints after each statement. */
const END = "\x1e";

type Bytes = Uint8Array<ArrayBuffer>;
type Kind = "text" | "warning";

const show = (output: Output) => send({ type: "output", output });
const note = (text: string) => show({ kind: "note", text });

function base64(bytes: Bytes): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export class Screen {
  private left = { ...MOST };
  private lines: string[] = [];
  private timer?: number;
  /** The last thing shown, if that is text, and whether its statement is still going. */
  private last?: { kind: Kind; isTable: boolean; open: boolean };
  /** A plot is whole only when the cell ends, so what follows each waits here. */
  private readonly afterPlot: Output[][] = [];
  private full = false;

  line(line: string): void {
    if (line === END || this.full) return;
    const text = line.replace(END, "").slice(0, this.left.characters + 1);
    this.left.characters -= text.length;
    this.lines.push(text.trimEnd());
    if (--this.left.lines < 0 || this.left.characters < 0) this.cut();
    this.timer ??= setTimeout(() => this.flush("text", true), PATIENCE);
  }

  endStatement(complaints: string[], plotsBegun: number): void {
    this.flush("text", false);
    for (const complaint of complaints) this.line(complaint);
    this.flush("warning", false);
    while (this.afterPlot.length < plotsBegun) {
      this.afterPlot.push([]);
      this.last = undefined;
    }
  }

  async plots(paths: string[], read: (path: string) => Promise<Bytes>): Promise<void> {
    const waiting = this.afterPlot.splice(0);
    for (const path of paths) {
      if (--this.left.plots >= 0) await this.plot(await read(path));
      else if (this.left.plots === -1) note(`Only ${MOST.plots} plots are shown.`);
      waiting.shift()?.forEach(show);
    }
    waiting.flat().forEach(show);
  }

  async offer(name: string, read: () => Promise<Bytes>): Promise<void> {
    if (--this.left.files === -1) note(`Only ${MOST.files} files are offered.`);
    if (this.left.files < 0) return;
    const bytes = await read();
    if (bytes.length > MOST_MEGABYTES.file * 1e6) {
      note(`${name} is over ${MOST_MEGABYTES.file} MB, too large to offer.`);
    } else show({ kind: "file", name, base64: await base64(bytes) });
  }

  private async plot(svg: Bytes): Promise<void> {
    if (svg.length > MOST_MEGABYTES.plot * 1e6) {
      return note(
        "This plot has too many marks to show. Draw it to a file with png().",
      );
    }
    const url = `data:image/svg+xml;base64,${await base64(svg)}`;
    if (svg.length) show({ kind: "image", url, alt: "The plot from this cell." });
  }

  private flush(kind: Kind, open: boolean): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const before = this.last?.kind === kind ? this.last : undefined;
    let text = this.lines.splice(0).join("\n");
    if (!before?.open) text = text.replace(/^\n+/, "");
    if (!open) text = text.trimEnd();
    if (text) {
      // Without the prompts of a console, two tables would run together.
      const isTable = text.includes("\n");
      const apart = before && !before.open && (isTable || before.isTable);
      this.add({ kind, text: (before ? "\n" : "") + (apart ? "\n" : "") + text });
      this.last = { kind, isTable: isTable || Boolean(before?.open), open };
    } else if (before) before.open &&= open;
  }

  private cut(): void {
    if (this.left.lines < 0) this.lines.pop();
    this.flush("text", false);
    this.add({ kind: "note", text: "The rest is too long to show." });
    this.full = true;
  }

  private add(output: Output): void {
    if (this.afterPlot.length) this.afterPlot.at(-1)?.push(output);
    else show(output);
  }
}
