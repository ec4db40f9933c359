// The library comes without its data files, and each is fetched when Python opens it.
import type { PyodideInterface } from "pyodide";
import { DownloadError, dataNotDownloaded } from "../halts";

/** Python cannot wait for a promise, but a worker may wait for a request. */
function fetchNow(url: URL): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // These files keep their names from one edition to the next.
  request.setRequestHeader("Cache-Control", "max-age=0");
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`The server gave ${request.status}`);
  return new Uint8Array(request.response);
}

/**
 * Put an empty file at each path, which fills itself from its address. An error thrown
 * through Python would end it, so the function returned throws that of a failed download.
 */
export function standIn(FS: PyodideInterface["FS"], files: [string, URL][]) {
  let failure: DownloadError | undefined;
  for (const [path, url] of files) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    FS.mkdirTree(path.slice(0, -name.length));
    FS.writeFile(path, "");
    const { node } = FS.lookupPath(path, {});
    const plain = Reflect.get(node, "node_ops");
    // Python asks for the size of every file that it opens.
    const getattr = () => {
      Reflect.set(node, "node_ops", plain);
      try {
        FS.writeFile(path, fetchNow(url));
      } catch (cause) {
        failure = new DownloadError(dataNotDownloaded(name), { cause });
      }
      return plain.getattr(node);
    };
    Reflect.set(node, "node_ops", { ...plain, getattr });
  }
  return () => {
    if (failure) throw failure;
  };
}
