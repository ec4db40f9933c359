// A question with fresh numbers. linbook/site/questions/boxes.py wrote its draws.
import { setUpChoice } from "../checks/choice";
import { setUpNumber } from "../checks/number";
import { all, button, element, find } from "../elements";
import { setUpCopyButtons } from "../page/copy";
import { loadScript, siteUrl } from "../site";
import * as storage from "../storage";

interface Drawn {
  /** The whole question, with the first of its draws. */
  box: string;
  draws: string[];
}

export const OFFLINE = "The question could not be loaded. Are you online?";
export const savedAs = (id: string) => `practice:${id}`;

const loaded = new Map<string, Drawn>();

export async function drawsOf(id: string): Promise<Drawn> {
  if (!loaded.has(id)) {
    const packed = await loadScript<string>(siteUrl(`practice/${id}.js`), (script) =>
      Reflect.get(script, "packed"),
    );
    const bytes = new Blob([Uint8Array.from(atob(packed), (c) => c.charCodeAt(0))]);
    const text = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
    loaded.set(id, await new Response(text).json());
  }
  return loaded.get(id) as Drawn;
}

export function fromHtml(html: string): HTMLElement {
  return element("template", { innerHTML: html }).content.firstChild as HTMLElement;
}

/** The verdict stays until the next draw has one. The last draw's answers go. */
export function moveOn(id: string): void {
  const { draw = "0", result } = storage.loadItem(savedAs(id)) ?? {};
  const answers = `answer:question-${id}--`;
  storage.clear(storage.savedNames().filter((name) => name.startsWith(answers)));
  storage.save(savedAs(id), { draw: `${Number(draw) + 1}`, ...(result && { result }) });
}

/** Returns a function that shows the reader's present draw. */
export function setUpQuestion(box: HTMLElement): () => Promise<void> {
  const id = box.id.replace(/^question-/, "");
  const name = savedAs(id);
  const status = element("span", { role: "status" });
  const wanted = () => Number(storage.load(name, "draw")) || 0;
  let shown = 0;

  async function show(): Promise<void> {
    if (wanted() === shown) return;
    const { draws } = await drawsOf(id);
    if (wanted() === shown) return;
    shown = wanted();
    const draw = fromHtml(draws[shown % draws.length]);
    find(box, ".question-draw").replaceWith(draw);
    for (const check of all(draw, ".check-number")) setUpNumber(check);
    for (const check of all(draw, ".check-choice")) setUpChoice(check);
    setUpCopyButtons(draw);
  }

  const offline = () => status.replaceChildren(OFFLINE);
  async function renew(): Promise<void> {
    await drawsOf(id);
    moveOn(id);
    await show();
    status.replaceChildren();
    box.tabIndex = -1;
    box.focus({ preventScroll: true });
    box.scrollIntoView({ block: "nearest" });
  }

  const note = (fields: storage.Fields) =>
    storage.save(name, { draw: `${shown}`, ...storage.loadItem(name), ...fields });

  // A question is right when every part is, at the first try and with the solution shut.
  box.addEventListener("submit", () => {
    const tones = all(box, ".check").map((check) => check.dataset.tone);
    if (tones.includes("wrong")) note({ result: "wrong", helped: "yes" });
    else if (tones.every((tone) => tone === "right") && !storage.load(name, "helped")) {
      note({ result: "right" });
    }
  });
  box.addEventListener("click", ({ target }) => {
    if ((target as Element).matches(".solution > summary")) note({ helped: "yes" });
  });

  const again = button("New numbers", () => renew().catch(offline));
  box.append(element("div", { className: "question-controls" }, again, status));
  storage.follow(name, () => show().catch(offline));
  return show;
}
