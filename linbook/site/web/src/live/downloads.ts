// A row of buttons under a result: one for each figure, table and file that it made.
import { button, element, saveFile } from "../elements";
import type { Row } from "./messages";

const SHARPNESS = 3;

/** Quoted, and where a spreadsheet would take it for a formula, marked as text. */
function field(entry: Row[number]): string {
  if (typeof entry !== "string") return String(entry ?? "");
  return `"${entry.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

function csv(rows: Row[]): Blob {
  const lines = rows.map((row) => `${row.map(field).join(",")}\r\n`);
  // Without this mark, Excel does not take the file for UTF-8.
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}

/** A table that exists only as it is shown, such as a summary's. */
export function rowsShown(table: HTMLTableElement): Row[] {
  return [...table.rows].map((row) =>
    [...row.cells].flatMap(({ tagName, textContent, colSpan }) => {
      const text = textContent.trim();
      const isNumber =
        tagName === "TD" && /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]\d+)?$/.test(text);
      return [isNumber ? Number(text) : text, ...Array(colSpan - 1).fill(null)];
    }),
  );
}

async function png(url: string): Promise<Blob> {
  const image = element("img", { src: url });
  await image.decode();
  const [width, height] = [image.width * SHARPNESS, image.height * SHARPNESS];
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob();
}

function decoded(base64: string): Blob {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Blob([bytes], { type: "application/octet-stream" });
}

export class Downloads {
  readonly root = element("div", { className: "cell-downloads" });
  private counts = { figure: 0, table: 0 };

  clear(): void {
    this.root.replaceChildren();
    this.counts = { figure: 0, table: 0 };
  }

  figure(url: string): void {
    const name = this.next("figure");
    this.offer(`${name}.png`, () => png(url));
    if (url.startsWith("data:image/svg")) this.file(`${name}.svg`, url.split(",")[1]);
  }

  table(rows: Row[]): void {
    this.offer(`${this.next("table")}.csv`, () => csv(rows));
  }

  file(name: string, base64: string): void {
    this.offer(name, () => decoded(base64));
  }

  private next(kind: "figure" | "table"): string {
    const count = ++this.counts[kind];
    return count > 1 ? `${kind}-${count}` : kind;
  }

  private offer(name: string, make: () => Blob | Promise<Blob>): void {
    const control = button(
      name,
      async () => saveFile(name, await make()),
      "cell-button",
    );
    control.ariaLabel = `Download ${name}`;
    if (!this.root.hasChildNodes()) this.root.append(element("span", {}, "Download"));
    this.root.append(control);
  }
}
