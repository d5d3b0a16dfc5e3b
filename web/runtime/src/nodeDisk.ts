// The disk, for diceytable_ls/bundled/node_disk.py. A failure is Node's own error, whose code Python translates.
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { bytesForPython } from "./bytes";

const IS_WINDOWS = process.platform === "win32";

export const disk = {
  isWindows: IS_WINDOWS,

  /** Gives the names in a folder as JSON, since each value that crosses to Python by itself is slow. */
  listing(folder: string): string {
    const names = { files: [] as string[], folders: [] as string[], links: [] as string[] };
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const isInDoubt = IS_WINDOWS && entry.isSymbolicLink();
      names[isInDoubt ? kindOfReparsePoint(join(folder, entry.name)) : kindOf(entry)].push(entry.name);
    }
    return JSON.stringify(names);
  },

  /** Gives the numbers of `_Stat` in node_disk.py, with spaces between them, or "" if nothing is there. */
  stat(path: string): string {
    const options = { bigint: true, throwIfNoEntry: false } as const;
    const name = fs.lstatSync(path, options);
    const isLink = name?.isSymbolicLink();
    const found = isLink ? fs.statSync(path, options) : name;
    return found ? [found.mode, found.size, found.mtimeNs, found.ctimeNs, found.ino, Number(isLink)].join(" ") : "";
  },

  read(path: string, limit: number | undefined): Uint8Array {
    return withOpen(path, "r", (file) => {
      if (limit === undefined || fs.fstatSync(file).size <= limit) return bytesForPython(fs.readFileSync(file));
      const start = new Uint8Array(limit);
      return start.subarray(0, fs.readSync(file, start));
    });
  },

  realPath,

  create(path: string, data: Uint8Array, like: string | undefined): void {
    finishBeforeEnding();
    makeFolderFor(path);
    withOpen(path, "wx", (file) => {
      fs.writeFileSync(file, data);
      fs.fsyncSync(file);
    });
    if (like) copyOwnerAndMode(like, path);
  },

  rename(from: string, to: string): void {
    finishBeforeEnding();
    makeFolderFor(to);
    fs.renameSync(from, to);
  },

  remove(path: string): void {
    if (fs.lstatSync(path).isDirectory()) fs.rmdirSync(path);
    else fs.unlinkSync(path);
  },
};

/** Follows the links in a path. As in Python, the path need not exist: the part that does is resolved. */
function realPath(path: string): string {
  try {
    return fs.realpathSync(path);
  } catch (error) {
    if (dirname(path) === path) throw error;
    return join(realPath(dirname(path)), basename(path));
  }
}

function kindOf(entry: fs.Dirent | fs.Stats) {
  if (entry.isSymbolicLink()) return "links";
  return entry.isDirectory() ? "folders" : "files";
}

/** Node lists OneDrive's files and junctions as links. To Git for Windows they are plain files and folders. */
function kindOfReparsePoint(path: string) {
  const kind = kindOf(fs.lstatSync(path));
  if (kind !== "links") return kind;
  // Node cannot tell a junction from a link, but a junction always holds the absolute path of a folder.
  const isJunction = isAbsolute(fs.readlinkSync(path)) && fs.statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return isJunction ? "folders" : "links";
}

function withOpen<Result>(path: string, flags: string, use: (file: number) => Result): Result {
  const file = fs.openSync(path, flags);
  try {
    return use(file);
  } finally {
    fs.closeSync(file);
  }
}

function makeFolderFor(path: string): void {
  // Windows refuses to make a drive's root, though it exists.
  if (!fs.existsSync(dirname(path))) fs.mkdirSync(dirname(path), { recursive: true });
}

function copyOwnerAndMode(from: string, to: string): void {
  const original = fs.statSync(from);
  try {
    fs.chownSync(to, original.uid, original.gid);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") throw error;
  }
  fs.chmodSync(to, original.mode);
}

/** Puts off Ctrl+C until Python is done, so that no change is left half made. A signal with a listener has to wait. */
function finishBeforeEnding(): void {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    if (!process.listenerCount(signal)) process.once(signal, () => process.kill(process.pid, signal));
  }
}
