// The page's one Python worker. It starts on the first run, and takes jobs in turn.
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

function post(job: Job, onProgress: Listener, stop: AbortSignal): Promise<Outcome> {
  return new Promise((resolve) => {
    worker ??= new Worker(siteUrl("_static/worker.js"), { type: "module" });
    stop.addEventListener("abort", () => resolve({ halted: STOPPED }));
    worker.onerror = (event) => {
      event.preventDefault();
      resolve({ halted: event instanceof ErrorEvent ? CRASHED : notDownloaded() });
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) =>
      data.type === "done" ? resolve(data.outcome) : onProgress(data);
    worker.postMessage({ job, manifest: siteUrl("python/manifest.json") });
  });
}

function discardWorker(): void {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
}

function run(job: Job, onProgress: Listener, stop: AbortSignal): Promise<Outcome> {
  if (location.protocol === "file:") return Promise.resolve({ halted: FROM_DISK });
  return new Promise((resolve) => {
    // A job that is still waiting can be stopped without disturbing the one that runs.
    stop.addEventListener("abort", () => resolve({ halted: STOPPED }));
    queue = queue.then(async () => {
      if (stop.aborted) return;
      onProgress({ type: "loading", text: worker ? "Running…" : "Loading Python…" });
      const outcome = await post(job, onProgress, stop).catch(() => ({
        halted: CRASHED,
      }));
      if (outcome.halted) discardWorker();
      resolve(outcome);
    });
  });
}

export const python: Language = { run };
