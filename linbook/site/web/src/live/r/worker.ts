// One press of Run or of Check in R. Ending this worker ends webR's own, inside it.
import { send, takeJobs } from "../jobs";
import type { Failure, Job, Outcome } from "../messages";
import type { RCell } from ".";
import { type Answer, type Key, mark } from "./marking";
import { Screen } from "./screen";
import { HOME, type R, start } from "./webr";

let started: R | undefined;

/** session.R answers in pairs: a kind, then its text. */
const byKind = (pairs: string[]) => (kind: string) =>
  pairs.filter((_, i) => i % 2 && pairs[i - 1] === kind);

async function statements(r: R, cell: RCell, screen?: Screen) {
  const { id, source, height = 4, skip = [], goesOn } = cell;
  const [count, unreadable] = await r.call(
    "begin_cell",
    source,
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
  const key: Key | undefined = job.key && JSON.parse(job.key);
  const sources = job.cells.map(({ source }) => source);
  await r.call("start_afresh");
  await r.supplyData(
    [...sources, ...(key?.probes ?? []).map((p) => p.code)].join("\n"),
  );
  send({ type: "started" });
  for (const cell of job.cells.slice(0, -1)) {
    const error = await runCell(r, cell);
    if (error && !cell.fallible) return { error };
  }
  send({ type: "reached" });
  const last = job.cells[job.cells.length - 1];
  const error = await runCell(r, last, new Screen());
  if (error || !key) return { error };
  return { verdict: await mark(key, last.source, (probe) => ask(r, probe)) };
}

takeJobs("R", run);
