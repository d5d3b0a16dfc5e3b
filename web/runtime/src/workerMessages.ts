// What the extension and its worker say to each other, besides the language server protocol.

/** The files of dist/ that the worker needs. It cannot fetch them itself, so the extension reads them. */
export const RUNTIME_FILES = [
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "web-tree-sitter.wasm",
  "tree-sitter-javascript.wasm",
];

/** The first message to the worker. */
export interface Start {
  runtime: Record<string, Uint8Array<ArrayBuffer>>;
  /** Those of the workspace's folders. */
  schemes: string[];
  /** Carries the language server protocol. */
  protocol: MessagePort;
}

/** As in diceytable_ls/bundled/workspace_files.py. */
export type Question = [kind: "listing" | "status" | "content", location: string];
export type Answer =
  | { files: string[]; folders: string[]; links: string[] }
  | { size: number; modified: number; isFolder: boolean; isWritable: boolean }
  | { content: Uint8Array }
  | { error: "ENOENT" | "ENOTDIR" | "EACCES" | "ECONNABORTED" };

export type Replacement = [location: string, content: Uint8Array];

/** The extension replies to `questions` with an Answer for each, and to `replacements` when they are written. */
export type FromWorker =
  | { questions: Question[] }
  | { replacements: Replacement[] }
  | { log: string }
  | { crash: string };
