// What the web page and its worker say to each other. The worker has no network, so the page downloads for it.

/** A file that was picked or dropped, with its path from the dropped folder's parent. */
export interface PickedFile {
  path: string;
  file: Blob;
}

/** As `Request` and `Reply` in diceytable_ls/page/network.py. */
export interface Request {
  url: string;
  headers: Record<string, string>;
  /** The download is ended after this many bytes. */
  limit: number;
}
export interface Reply {
  /** 0 if no answer came, or only a part of one. */
  status: number;
  headers: Record<string, string>;
  body: Uint8Array;
}
export interface Downloads {
  /** What to tell the person who waits. */
  activity: string;
  requests: Request[];
}

/** A call to a method of `PageSession` in diceytable_ls/page/session.py. */
export interface Command {
  name: "check_link" | "check_files" | "attachment" | "mend";
  values: unknown[];
  /** For `check_files`. */
  files?: PickedFile[];
}

/** The first message to the worker. Each later one is a Command, with a port for its own messages. */
export interface Start {
  /** Pyodide's WebAssembly, and the bytes of the other RUNTIME_FILES. */
  interpreter: WebAssembly.Module;
  runtime: Record<string, Uint8Array<ArrayBuffer>>;
  /** A workflow that runs our Action. Null if the build did not know our repository. */
  workflow: string | null;
}

/** What the worker says on a command's port. The page answers `downloads` with a Reply for each request. */
export type Step<Result = unknown> =
  | { downloads: Downloads }
  | { result: Result }
  | { failure: { problem: string; advice: string } };
