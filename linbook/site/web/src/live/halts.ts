// Why a language did not finish. Its worker is then of no further use.
import type { LanguageName } from "./messages";

export class DownloadError extends Error {}

export const crashed = (name: LanguageName) =>
  `${name} crashed, perhaps for lack of memory. Press Run to start it afresh.`;

export const fromDisk = (name: LanguageName) =>
  `Browsers do not run ${name} in a page opened from a file. ` +
  "Read the book from a web server, such as “linbook serve”.";

export const dataNotDownloaded = (file: string) =>
  `${file} could not be downloaded. Check your connection, then press Run.`;

export const notDownloaded = (
  name: LanguageName,
  why = "Check your connection, then press Run.",
) => `${name} could not be downloaded. ${why}`;
