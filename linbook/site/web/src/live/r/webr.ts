// Starts webR. It comes from the site or its CDN, so nothing of it is bundled.
import { DownloadError, dataNotDownloaded, notDownloaded } from "../halts";
import session from "./session.R";

/** As much of webR's interface as is used. */
interface WebR {
  init(): Promise<void>;
  read(): Promise<{ type: string; data: string }>;
  evalR(code: string, options: object): Promise<object>;
  evalRRaw(code: string, type: "string[]", options: object): Promise<string[]>;
  FS: {
    readFile(path: string): Promise<Uint8Array<ArrayBuffer>>;
    writeFile(path: string, data: Uint8Array): Promise<void>;
  };
}

/** Written by linbook/site/html/webr_folder.py. */
interface Manifest {
  webr: string;
  data: string[];
}

export interface R {
  /** Call a function of session.R. */
  call(name: string, ...values: (string | number)[]): Promise<string[]>;
  read(path: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Put in the working folder each of the book's data files that some code names. */
  supplyData(code: string): Promise<void>;
  /** Is given each line that R prints. */
  onLine(line: string): void;
}

export const HOME = "/home/web_user";
/** The only one that a static host allows. */
const POST_MESSAGE_CHANNEL = 3;
const UNCAPTURED = { captureStreams: false, captureConditions: false };

/** When its worker fails, webR may wait for ever. This fails instead. */
function watchWorker(): Promise<never> {
  const Plain = Worker;
  return new Promise((_, reject) => {
    globalThis.Worker = class extends Plain {
      constructor(url: string | URL) {
        const script = `
          for (const type of ["error", "unhandledrejection"]) {
            addEventListener(type, (event) => {
              event.preventDefault();
              postMessage({ failed: String(event.reason ?? event.message) });
            });
          }
          importScripts(${JSON.stringify(url)});`;
        super(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
        this.addEventListener("message", ({ data }) => {
          if (data?.failed) reject(new Error(data.failed));
        });
      }
    };
  });
}

async function downloading<T>(work: () => Promise<T>, why?: string): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new DownloadError(why ?? notDownloaded("R"), { cause });
  }
}

async function fetched(url: URL | string): Promise<Response> {
  // These files keep their names from one edition to the next.
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`The server gave ${response.status} for ${url}`);
  return response;
}

export async function start(manifestUrl: string): Promise<R> {
  const failure = watchWorker();
  const unlessFailed = <T>(work: Promise<T>) => Promise.race([work, failure]);
  const [manifest, webR] = await downloading(async () => {
    const manifest: Manifest = await (await fetched(manifestUrl)).json();
    const baseUrl = new URL(manifest.webr, manifestUrl).href;
    // Not webr.mjs, since many a server has no type for that ending.
    const { WebR } = await import(`${baseUrl}webr.js`);
    const options = { homedir: HOME, channelType: POST_MESSAGE_CHANNEL };
    const webR: WebR = new WebR({ baseUrl, interactive: false, ...options });
    await unlessFailed(webR.init());
    return [manifest, webR] as const;
  });
  const env = await unlessFailed(webR.evalR(session, UNCAPTURED));
  const data = new Map<string, Uint8Array>();

  const r: R = {
    call(name, ...values) {
      // A JSON string is an R string too.
      const code = `as.character(${name}(${values.map((v) => JSON.stringify(v))}))`;
      return unlessFailed(webR.evalRRaw(code, "string[]", { env, ...UNCAPTURED }));
    },
    read: (path) => unlessFailed(webR.FS.readFile(path)),
    async supplyData(code) {
      // With or without its ending, which the code may paste on.
      const words = new Set(code.match(/(?<=["'/])[\w. -]+(?=["'])/g));
      const named = manifest.data.filter(
        (name) => words.has(name) || words.has(name.replace(".csv", "")),
      );
      const supply = async (name: string) => {
        const url = new URL(`../data/${name}`, manifestUrl);
        const get = async () =>
          new Uint8Array(await (await fetched(url)).arrayBuffer());
        const bytes =
          data.get(name) ?? (await downloading(get, dataNotDownloaded(name)));
        data.set(name, bytes);
        await unlessFailed(webR.FS.writeFile(`${HOME}/${name}`, bytes));
      };
      await Promise.all(named.map(supply));
    },
    onLine() {},
  };
  (async () => {
    for (;;) {
      const { type, data } = await webR.read();
      if (type === "closed") return;
      if (type === "stdout" || type === "stderr") r.onLine(data);
    }
  })();
  return r;
}
