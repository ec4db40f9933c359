// Fetches Python, and each package when a cell turns out to need it, inside the worker.
import type { loadPyodide, PyodideInterface } from "pyodide";
import { DownloadError, notDownloaded } from "../halts";
import { standIn } from "./data";

type Report = (text: string) => void;

/** Written by linbook/site/html/python_folder.py. */
interface Manifest {
  pyodide: string;
  runner: string;
  wheels: Record<string, { file: string; needs: string[] }>;
  /** For each data file that the library lacks, its address from the manifest's. */
  data: Record<string, string>;
  /** The data files of a course's own edition. */
  own: string[];
}

interface Package {
  name: string;
  file_name: string;
  imports: string[];
  depends: string[];
}

interface Lock {
  packages: Record<string, Package>;
}

export interface Python {
  pyodide: PyodideInterface;
  /** Load what provides these modules, and say whether there was anything new. */
  provide(modules: string[]): Promise<boolean>;
  /** Throw if a data file was opened and could not be downloaded. */
  checkData(): void;
  /** The course's own data files that some code names. */
  ownData(code: string): Promise<File[]>;
}

const NAMES = new Map([
  ["numpy", "NumPy"],
  ["scipy", "SciPy"],
  ["matplotlib", "Matplotlib"],
]);

function badAnswer(url: string, what: string): DownloadError {
  const why = `The server ${what} for ${new URL(url).pathname.split("/").pop()}.`;
  return new DownloadError(notDownloaded("Python", why));
}

/**
 * Pyodide tells nobody of a download's progress, and after a failed one it may wait
 * for ever or carry on. So its fetches are watched for as long as `work` lasts.
 */
async function watching<T>(what: string, report: Report, work: () => Promise<T>) {
  const plainFetch = fetch;
  const { instantiateStreaming } = WebAssembly;
  let bytes = 0;
  report(`Loading ${what}…`);
  try {
    return await new Promise<T>((resolve, reject) => {
      const giveUp = (error: unknown) => new Promise<never>(() => reject(error));
      globalThis.fetch = async (...request) => {
        try {
          const response = await plainFetch(...request);
          if (!response.ok) throw badAnswer(response.url, `gave ${response.status}`);
          const { size } = await response.clone().blob();
          bytes += size;
          report(`Loading ${what}… ${Math.ceil(bytes / 1e6)} MB`);
          return response;
        } catch (error) {
          return giveUp(error);
        }
      };
      // The quick way refuses a file that the server has given the wrong type.
      WebAssembly.instantiateStreaming = async (source, imports) => {
        const response = await source;
        const made =
          response.headers.get("Content-Type") === "application/wasm"
            ? instantiateStreaming(response, imports)
            : WebAssembly.instantiate(await response.arrayBuffer(), imports);
        return made.catch(() => giveUp(badAnswer(response.url, "sent something else")));
      };
      work().then(resolve, reject);
    });
  } catch (cause) {
    if (cause instanceof DownloadError) throw cause;
    throw new DownloadError(notDownloaded("Python"), { cause });
  } finally {
    globalThis.fetch = plainFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

export function start(manifestUrl: string, report: Report): Promise<Python> {
  // These files keep their names from one edition to the next.
  const current = (name: string) =>
    fetch(new URL(name, manifestUrl), { cache: "no-cache" });
  const archive = async (name: string) => (await current(name)).arrayBuffer();

  return watching("Python", report, async () => {
    const manifest: Manifest = await (await current(manifestUrl)).json();
    const indexURL = new URL(manifest.pyodide, manifestUrl).href;
    // Not pyodide.mjs, since many a server has no type for that ending.
    await import(`${indexURL}pyodide.js`);
    const load: typeof loadPyodide = Reflect.get(globalThis, "loadPyodide");
    const [pyodide, lock, runner] = await Promise.all([
      load({ indexURL }),
      fetch(`${indexURL}pyodide-lock.json`).then((r): Promise<Lock> => r.json()),
      archive(manifest.runner),
    ]);
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    const unpack = (zip: ArrayBuffer) =>
      pyodide.unpackArchive(zip, "zip", { extractDir });
    unpack(runner);
    pyodide.pyimport("runner.libraries").configure();

    const wheels = new Map(Object.entries(manifest.wheels));
    const packages = Object.values(lock.packages);
    const absent = (name: string) => !(name in pyodide.loadedPackages);
    const tried = new Set<string>();

    /**
     * Pyodide would link all of SciPy's hundred compiled modules, of which a fit needs
     * a few. If they are only unpacked, Python links each as it is imported.
     */
    async function install(names: string[]): Promise<void> {
      if (!names.includes("scipy")) {
        await pyodide.loadPackage(names, { messageCallback: () => {} });
        if (names.some(absent)) throw new Error("A package could not be installed");
        return;
      }
      const { file_name, depends } = lock.packages.scipy;
      pyodide.loadedPackages.scipy = "default channel";
      await Promise.all([
        install([...new Set([...names, ...depends])].filter(absent)),
        fetch(indexURL + file_name)
          .then((r) => r.arrayBuffer())
          .then(unpack),
      ]);
    }

    async function provide(modules: string[]): Promise<boolean> {
      const ours: string[] = [];
      const theirs: string[] = [];
      const waiting = modules.map((name) => name.split(".")[0]);
      for (const module of waiting) {
        if (tried.has(module)) continue;
        tried.add(module);
        const wheel = wheels.get(module);
        const name = packages.find(({ imports }) => imports.includes(module))?.name;
        if (wheel) ours.push(wheel.file);
        else if (name && absent(name)) theirs.push(name);
        waiting.push(...(wheel?.needs ?? []));
      }
      if (!ours.length && !theirs.length) return false;
      const names = theirs.length ? theirs.map((n) => NAMES.get(n) ?? n) : [waiting[0]];
      await watching(new Intl.ListFormat("en-GB").format(names), report, async () => {
        const [zips] = await Promise.all([
          Promise.all(ours.map(archive)),
          install(theirs),
        ]);
        zips.forEach(unpack);
      });
      return true;
    }
    const checkData = standIn(
      pyodide.FS,
      Object.entries(manifest.data).map(([path, url]) => [
        `${extractDir}/${path}`,
        new URL(url, manifestUrl),
      ]),
    );
    const ownData = (code: string) =>
      Promise.all(
        manifest.own
          .filter((name) => code.includes(name))
          .map((name) =>
            watching(
              name,
              report,
              async () => new File([await archive(`../data/${name}`)], name),
            ),
          ),
      );
    return { pyodide, provide, checkData, ownData };
  });
}
