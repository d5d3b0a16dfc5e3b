// What differs between the desktop and the browser.
import type { Uri } from "vscode";
import type { MessageTransports, Middleware } from "vscode-languageclient";

export interface Platform {
  /** The server that the settings ask for. */
  chooseServer(): Launcher;
  builtInServer: Launcher;
  /** The schemes of the URIs that the server can read. */
  schemes(): string[];
  /** The folder that the author means by this text. A relative one is in `base`. */
  folderNamed(text: string, base: Uri | undefined): Uri | undefined;
  /** Where a new mod goes when no folder is open. */
  spareFolder?: Uri;
  middleware?: Middleware;
}

export interface Launcher {
  /** For messages and the log: a program's path, or "The built-in server". */
  name: string;
  launch(): Promise<Launched>;
}

export interface Launched extends MessageTransports {
  /** Ends the server at once, which also closes the reader. */
  kill(): void;
}
