// A language's one worker. It starts when first wanted, and takes jobs in turn.
import { siteUrl } from "../site";
import { crashed, fromDisk, notDownloaded } from "./halts";
import {
  type Job,
  type LanguageName,
  type Outcome,
  type Progress,
  type Reply,
  STOPPED,
} from "./messages";

type Listener = (progress: Progress) => void;

export class Runner {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  /** The jobs that have been asked for and are not done. */
  private readonly waiting = new Set<Listener>();
  /** The code that `prepare` has sent to this worker. */
  private readonly prepared = new Set<string>();

  constructor(
    private readonly name: LanguageName,
    private readonly script: string,
    private readonly manifest: string,
  ) {}

  run(job: Job, onProgress: Listener, stop: AbortSignal): Promise<Outcome> {
    if (location.protocol === "file:") {
      return Promise.resolve({ halted: fromDisk(this.name) });
    }
    const loading = (text = `Loading ${this.name}…`) =>
      onProgress({ type: "loading", text });
    if (!this.waiting.size) loading();
    this.waiting.add(onProgress);
    return new Promise<Outcome>((resolve) => {
      // A job that is still waiting can be stopped without disturbing the one that runs.
      stop.addEventListener("abort", () => resolve({ halted: STOPPED }));
      this.inTurn(async () => {
        if (stop.aborted) return;
        loading(this.worker && "Running…");
        resolve(await this.post(job, onProgress, stop));
      });
    }).finally(() => this.waiting.delete(onProgress));
  }

  /** Start, and run these unseen, one at a time so that Run has little to wait for. */
  async prepare(sources: string[]): Promise<void> {
    if (location.protocol === "file:") return;
    const passOn = (progress: Progress) => {
      if (progress.type !== "loading") return;
      for (const listener of this.waiting) listener(progress);
    };
    for (const source of ["", ...sources]) {
      if (this.prepared.has(source)) continue;
      this.prepared.add(source);
      const job = { cells: [{ id: "", source }], files: [] };
      if ((await this.inTurn(() => this.post(job, passOn))).halted) return;
    }
  }

  private post(job: Job, onProgress: Listener, stop?: AbortSignal): Promise<Outcome> {
    return new Promise<Outcome>((resolve) => {
      this.worker ??= new Worker(siteUrl(this.script), { type: "module" });
      const id = Math.random();
      stop?.addEventListener("abort", () => resolve({ halted: STOPPED }));
      this.worker.onerror = (event) => {
        event.preventDefault();
        const why = event instanceof ErrorEvent ? crashed : notDownloaded;
        resolve({ halted: why(this.name) });
      };
      this.worker.onmessage = ({ data }: MessageEvent<Reply & { id: number }>) => {
        if (data.id !== id) return;
        if (data.type === "done") resolve(data.outcome);
        else onProgress(data);
      };
      this.worker.postMessage({ id, job, manifest: siteUrl(this.manifest) });
    })
      .catch((): Outcome => ({ halted: crashed(this.name) }))
      .then((outcome) => {
        if (outcome.halted) this.discardWorker();
        return outcome;
      });
  }

  private discardWorker(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.prepared.clear();
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.queue.then(task);
    this.queue = done;
    return done;
  }
}
