// The page's one Python worker. It starts when first wanted, and takes jobs in turn.
import { siteUrl } from "../../site";
import {
  type Job,
  type Language,
  type Outcome,
  type Progress,
  type Reply,
  STOPPED,
} from "../messages";
import { CRASHED, FROM_DISK, notDownloaded } from "./halts";

type Listener = (progress: Progress) => void;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();
/** The jobs that have been asked for and are not done. */
const waiting = new Set<Listener>();
/** The imports that `prepare` has sent to this worker. */
const prepared = new Set<string>();

function post(job: Job, onProgress: Listener, stop?: AbortSignal): Promise<Outcome> {
  return new Promise<Outcome>((resolve) => {
    worker ??= new Worker(siteUrl("_static/worker.js"), { type: "module" });
    const id = Math.random();
    stop?.addEventListener("abort", () => resolve({ halted: STOPPED }));
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ halted: event instanceof ErrorEvent ? CRASHED : notDownloaded() });
    };
    worker.onmessage = ({ data }: MessageEvent<Reply & { id: number }>) => {
      if (data.id !== id) return;
      if (data.type === "done") resolve(data.outcome);
      else onProgress(data);
    };
    worker.postMessage({ id, job, manifest: siteUrl("python/manifest.json") });
  })
    .catch((): Outcome => ({ halted: CRASHED }))
    .then((outcome) => {
      if (outcome.halted) discardWorker();
      return outcome;
    });
}

function discardWorker(): void {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  prepared.clear();
}

function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const done = queue.then(task);
  queue = done;
  return done;
}

function run(job: Job, onProgress: Listener, stop: AbortSignal): Promise<Outcome> {
  if (location.protocol === "file:") return Promise.resolve({ halted: FROM_DISK });
  const loading = (text: string) => onProgress({ type: "loading", text });
  if (!waiting.size) loading("Loading Python…");
  waiting.add(onProgress);
  return new Promise<Outcome>((resolve) => {
    // A job that is still waiting can be stopped without disturbing the one that runs.
    stop.addEventListener("abort", () => resolve({ halted: STOPPED }));
    inTurn(async () => {
      if (stop.aborted) return;
      loading(worker ? "Running…" : "Loading Python…");
      resolve(await post(job, onProgress, stop));
    });
  }).finally(() => waiting.delete(onProgress));
}

/** One import at a time, so that a press of Run has little to wait for. */
async function prepare(sources: string[]): Promise<void> {
  if (location.protocol === "file:") return;
  const passOn = (progress: Progress) => {
    if (progress.type === "loading") for (const listener of waiting) listener(progress);
  };
  for (const source of [
    "",
    ...(sources.join("\n").match(/^(import|from) .*/gm) ?? []),
  ]) {
    if (prepared.has(source)) continue;
    prepared.add(source);
    const job = { cells: [{ id: "", source }], files: [] };
    if ((await inTurn(() => post(job, passOn))).halted) return;
  }
}

export const python: Language = { run, prepare };
