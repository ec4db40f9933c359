// Python runs here, off the page's thread, so that ending the worker always stops it.
import type { PyProxy } from "pyodide/ffi";
import { send, takeJobs } from "../jobs";
import type { Job, Outcome } from "../messages";
import { type Python, start } from "./download";

const HOME = "/home/pyodide";

let python: Python | undefined;
let interpreter: PyProxy | undefined;

const report = (text: string) => send({ type: "loading", text });

function relay(json: string): void {
  const output = JSON.parse(json);
  send(output.kind === "reached" ? { type: "reached" } : { type: "output", output });
}

/** The modules that the cells are seen to import, which can be fetched all at once. */
const foreseen = ({ cells }: Pick<Job, "cells">): string[] =>
  cells.flatMap(({ source }) =>
    [...source.matchAll(/^(?:import|from) (\w+)/gm)].map(([, module]) => module),
  );

async function run({ files, ...job }: Job, manifest: string): Promise<Outcome> {
  python ??= await start(manifest, report);
  const { FS, pyimport } = python.pyodide;
  interpreter ??= pyimport("runner.interpreter").Interpreter(HOME, "/tmp");
  await python.provide(foreseen(job));
  const own = await python.ownData(job.cells.map(({ source }) => source).join("\n"));
  // A run leaves nothing behind, so one that misses a package can simply start over.
  for (;;) {
    for (const file of [...own, ...files]) {
      FS.writeFile(`${HOME}/${file.name}`, new Uint8Array(await file.arrayBuffer()));
    }
    send({ type: "started" });
    const { missing, ...outcome }: Outcome & { missing: string[] } = JSON.parse(
      pyimport("runner.job").answer(interpreter, JSON.stringify(job), relay),
    );
    python.checkData();
    if (!(await python.provide(missing))) return outcome;
  }
}

takeJobs("Python", run);
