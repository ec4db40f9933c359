// A worker's side of runner.ts.
import { crashed, DownloadError } from "./halts";
import type { Job, LanguageName, Outcome, Reply } from "./messages";

/** The job in hand, which each reply names. */
let id: number;
let queue = Promise.resolve();

export const send = (reply: Reply) => postMessage({ ...reply, id });

export function takeJobs(
  name: LanguageName,
  run: (job: Job, manifest: string) => Promise<Outcome>,
): void {
  addEventListener("message", ({ data }) => {
    queue = queue.then(async () => {
      id = data.id;
      const outcome = await run(data.job, data.manifest).catch((error): Outcome => {
        console.warn(error);
        return {
          halted: error instanceof DownloadError ? error.message : crashed(name),
        };
      });
      send({ type: "done", outcome });
    });
  });
}
