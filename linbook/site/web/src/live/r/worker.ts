// One press of Run or of Check in R. Ending this worker ends webR's own, inside it.
import { send, takeJobs } from "../jobs";
import type { Failure, Job, Outcome } from "../messages";
import type { RCell } from ".";
import { type Answer, type Key, mark } from "./marking";
import { Screen } from "./screen";
import { HOME, type R, start } from "./webr";

/** In milliseconds. */
const SLOW = 200;

let started: R | undefined;
/** Of the plots of the job in hand, in inches. */
let width: number;
/** For a list of cells, the number under which session.R keeps what they left. */
const states = new Map<string, string>();

/** session.R answers in pairs: a kind, then its text. */
const byKind = (pairs: string[]) => (kind: string) =>
  pairs.filter((_, i) => i % 2 && pairs[i - 1] === kind);

async function statements(r: R, cell: RCell, screen?: Screen) {
  const { id, source, height = 4, skip = [], goesOn } = cell;
  const [count, unreadable] = await r.call(
    "begin_cell",
    source,
    width,
    height,
    screen ? 1 : 0,
  );
  if (unreadable) return { cell: id, text: unreadable };
  for (let i = 1; i <= Number(count); i++) {
    if (skip.includes(i)) continue;
    const said = byKind(await r.call("run_statement", i));
    const [error] = said("error");
    const complaints = said("warning").map((text) => `Warning: ${text}`);
    if (error !== undefined && goesOn) complaints.push(`Error: ${error}`);
    screen?.endStatement(complaints, Number(said("plots")));
    if (error === undefined || goesOn) continue;
    const text = `Error in line ${said("line")}: ${error}`;
    return { cell: id, text, module: said("module")[0], file: said("file")[0] };
  }
}

/** Only a cell with a screen is seen. */
async function runCell(
  r: R,
  cell: RCell,
  screen?: Screen,
): Promise<Failure | undefined> {
  r.onLine = (line) => screen?.line(line);
  const failure = await statements(r, cell, screen);
  r.onLine = () => {};
  const plots = await r.call("finish_plots");
  await screen?.plots(plots, r.read);
  for (const path of screen ? await r.call("files_written") : []) {
    await screen?.offer(path.slice(HOME.length + 1), () => r.read(path));
  }
  return failure;
}

/** A slow cell of the book's own runs once, and after that its state is restored. */
async function runUnseen(r: R, cells: RCell[]): Promise<Failure | undefined> {
  const names = cells.map((_, i) => JSON.stringify(cells.slice(0, i + 1)));
  const known = names.findLastIndex((name) => states.has(name));
  await r.call("mark_files_old");
  if (known >= 0) await r.call("restore_state", Number(states.get(names[known])));
  let since = performance.now();
  for (let i = known + 1; i < cells.length; i++) {
    const error = await runCell(r, cells[i]);
    if (error && !cells[i].fallible) return error;
    const isEdited = cells.slice(0, i + 1).some(({ edited }) => edited);
    if (isEdited || performance.now() - since < SLOW) continue;
    const [state] = await r.call("keep_state");
    if (state) states.set(names[i], state);
    since = performance.now();
  }
}

async function ask(r: R, probe: string): Promise<Answer> {
  const said = byKind(await r.call("run_probe", probe));
  const [[error], [gave]] = [said("error"), said("gave")];
  const values = said("value").map((value) => {
    const [text, number] = [value.slice(1), Number(value.slice(1))];
    if (value.startsWith("w")) return text;
    return Number.isFinite(number) ? number : null;
  });
  return error === undefined ? { values, gave } : { error };
}

async function run(job: Job, manifest: string): Promise<Outcome> {
  started ??= await start(manifest);
  const r = started;
  width = job.phone ? 4.6 : 6.6;
  const key: Key | undefined = job.key && JSON.parse(job.key);
  const sources = job.cells.map(({ source }) => source);
  await r.call("start_afresh");
  await r.supplyData(
    [...sources, ...(key?.probes ?? []).map((p) => p.code)].join("\n"),
  );
  send({ type: "started" });
  const earlier = await runUnseen(r, job.cells.slice(0, -1));
  if (earlier) return { error: earlier };
  send({ type: "reached" });
  const last = job.cells[job.cells.length - 1];
  const error = await runCell(r, last, new Screen());
  if (error || !key) return { error };
  return { verdict: await mark(key, last.source, (probe) => ask(r, probe)) };
}

takeJobs("R", run);
