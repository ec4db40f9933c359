// Why Python did not finish. Its worker is then of no further use.

export const CRASHED =
  "Python crashed, perhaps for lack of memory. Press Run to start it afresh.";
export const FROM_DISK =
  "Browsers do not run Python in a page opened from a file. " +
  "Read the book from a web server, such as “linbook serve”.";

export const notDownloaded = (why = "Check your connection, then press Run.") =>
  `Python could not be downloaded. ${why}`;
