// What a cell and a language's worker say to each other. For Python, much of it is
// JSON from, or for, linbook/site/runner.

export interface Cell {
  id: string;
  source: string;
  /** Whether later cells carry on after its error. */
  fallible?: boolean;
}

export interface Job {
  /** To be run in order, from a clean start. Only the last is seen. */
  cells: Cell[];
  /** The files that the reader has opened. */
  files: File[];
  /** A code check's key. */
  key?: string;
  /** Whether plots are to be drawn for a narrow screen. */
  phone?: boolean;
}

export type Row = (string | number | null)[];

export type Output =
  | { kind: "text" | "warning" | "note"; text: string }
  /** If it is abridged, its `rows` come apart. */
  | { kind: "html"; html: string; abridged?: boolean }
  | { kind: "image"; url: string; alt: string; narrow?: string }
  | { kind: "rows"; rows: Row[] }
  | { kind: "file"; name: string; base64: string };

export interface Verdict {
  right: boolean;
  probe?: string;
  gave?: string;
  error?: string;
  unfinished?: boolean;
  undefined?: string;
  rounded?: boolean;
  mistake?: number;
}

export interface Failure {
  cell: string;
  text: string;
  /** The module or package, or the file, whose absence caused it. */
  module?: string;
  file?: string;
}

export interface Outcome {
  verdict?: Verdict;
  error?: Failure;
  /** Why the job did not finish, in words for the reader. */
  halted?: string;
}

export const STOPPED = "Stopped.";

export type Progress =
  | { type: "loading"; text: string }
  /** It may come again, if the job has had to start over. */
  | { type: "started" }
  /** The earlier cells are done, and the last begins. */
  | { type: "reached" }
  | { type: "output"; output: Output };

export type Reply = Progress | { type: "done"; outcome: Outcome };

export type LanguageName = "Python" | "R";

/** All that a cell knows of what runs its code. */
export interface Language {
  name: LanguageName;
  /** Selects the boxes whose cells keep to themselves. */
  scopes: string;
  /** What an error means here, where it would mean something else on a computer. */
  adviceOn(failure: Failure): string | undefined;
  run(
    job: Job,
    onProgress: (progress: Progress) => void,
    stop: AbortSignal,
  ): Promise<Outcome>;
  /** Get ready, unseen, to run code like this, which is the book's own. */
  prepare(sources: string[]): void;
}
