// What a run shows, in the place of the book's own output and in the same markup.
import { type Content, element } from "../elements";
import { bundle } from "./bundles";
import { Downloads, rowsShown } from "./downloads";
import type { Failure, Output } from "./messages";

function block(kind: string, ...content: Content[]): HTMLElement {
  return element("div", { className: `output ${kind}` }, ...content);
}

async function table(html: string): Promise<HTMLElement> {
  const sanitizer = await bundle("sanitizer").catch(() => undefined);
  if (!sanitizer) {
    return block(
      "note",
      "A table could not be shown. Check your connection and rerun.",
    );
  }
  const shown = block("text_html", sanitizer.sanitize(html));
  for (const header of shown.querySelectorAll("th")) {
    if (header.textContent.trim()) continue;
    header.replaceWith(element("td", { colSpan: header.colSpan }));
  }
  for (const wide of shown.querySelectorAll("table")) {
    const scroller = element("div", { className: "table-scroll" });
    wide.replaceWith(scroller);
    scroller.append(wide);
  }
  return shown;
}

export class OutputArea {
  private readonly built: Element | null;
  private readonly area = element("div", { className: "cell_output live-output" });
  private readonly downloads = new Downloads();
  /** Outputs stay in order while the sanitizer loads. */
  private pending: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly cell: HTMLElement,
    private readonly input: HTMLElement,
  ) {
    this.built = cell.querySelector(":scope > .cell_output");
  }

  begin(): void {
    this.later(() => {
      this.area.replaceChildren();
      this.downloads.clear();
      this.built?.remove();
      this.input.after(this.area, this.downloads.root);
    });
  }

  restore(): void {
    this.later(() => {
      this.area.remove();
      this.downloads.root.remove();
      if (this.built) this.input.after(this.built);
    });
  }

  /** With the book's code, a figure keeps the book's description of it. */
  add(output: Output, unedited: boolean): void {
    this.later(async () => {
      if (output.kind === "html") {
        const shown = await table(output.html);
        this.area.append(shown);
        for (const one of output.abridged ? [] : shown.querySelectorAll("table")) {
          this.downloads.table(rowsShown(one));
        }
      } else if (output.kind === "image") {
        const place = this.area.querySelectorAll("img").length;
        const described = unedited && this.built?.querySelectorAll("img")[place]?.alt;
        const alt = described || output.alt;
        const src = output.narrow ?? output.url;
        this.area.append(this.figure(element("img", { src, alt })));
        this.downloads.figure(output.url);
      } else if (output.kind === "rows") this.downloads.table(output.rows);
      else if (output.kind === "file") this.downloads.file(output.name, output.base64);
      else if (output.kind === "note") this.area.append(block("note", output.text));
      else this.print(output.kind, output.text);
    });
  }

  fail(failure: Failure, advice?: string): void {
    this.later(() => {
      if (failure.cell !== this.cell.id) {
        const link = element("a", { href: `#${failure.cell}` }, "an earlier cell");
        this.area.append(block("note", "This cell did not run: ", link, " failed."));
      }
      this.area.append(block("stderr traceback", element("pre", {}, failure.text)));
      if (advice) this.area.append(block("note", advice));
    });
  }

  /** Resolves once everything sent so far is on the page. */
  async settled(): Promise<void> {
    await this.pending;
  }

  /** A numbered figure keeps its caption, and links to it still work. */
  private figure(image: HTMLImageElement): HTMLElement {
    const built = this.built?.querySelector("figure");
    const caption = built?.querySelector("figcaption");
    if (!built || !caption || this.area.querySelector("figure")) return image;
    return element("figure", { id: built.id }, image, caption.cloneNode(true));
  }

  private print(kind: "text" | "warning", text: string): void {
    const classes = kind === "text" ? "stream" : "stderr";
    const last = this.area.lastElementChild;
    if (last?.classList.contains(classes)) last.firstElementChild?.append(text);
    else this.area.append(block(classes, element("pre", {}, text)));
  }

  private later(action: () => unknown): void {
    this.pending = this.pending.then(action);
  }
}
