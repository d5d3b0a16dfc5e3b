// A virtual file system for the scheme "mem", as github.dev has one. It starts with what files.json holds.
const { commands, Disposable, EventEmitter, FileChangeType, FileSystemError, FileType, Uri, window, workspace } =
  require("vscode");

class MemoryFiles {
  changes = new EventEmitter();
  onDidChangeFile = this.changes.event;
  files = new Map();
  folders = new Set(["/"]);
  reads = [];
  clock = 0;

  put(path, data) {
    this.files.set(path, { data, mtime: ++this.clock });
    for (let folder = parentOf(path); folder !== "/"; folder = parentOf(folder)) this.folders.add(folder);
  }

  stat(uri) {
    if (this.folders.has(uri.path)) return { type: FileType.Directory, ctime: 0, mtime: 0, size: 0 };
    const { data, mtime } = this.fileAt(uri);
    return { type: FileType.File, ctime: 0, mtime, size: data.length };
  }

  readDirectory(uri) {
    if (!this.folders.has(uri.path)) throw FileSystemError.FileNotFound(uri);
    return [...this.folders, ...this.files.keys()]
      .filter((path) => path !== "/" && parentOf(path) === uri.path)
      .map((path) => [path.split("/").pop(), this.files.has(path) ? FileType.File : FileType.Directory]);
  }

  readFile(uri) {
    const { data } = this.fileAt(uri);
    // A file's name can ask for a failure.
    if (uri.path.includes("forbidden")) throw FileSystemError.NoPermissions(uri);
    if (uri.path.includes("unavailable")) throw FileSystemError.Unavailable(uri);
    if (uri.path.includes("offline")) throw new TypeError("Failed to fetch");
    this.reads.push(uri.path);
    return data;
  }

  writeFile(uri, data) {
    const type = this.files.has(uri.path) ? FileChangeType.Changed : FileChangeType.Created;
    this.put(uri.path, data);
    this.changes.fire([{ type, uri }]);
  }

  createDirectory(uri) {
    this.folders.add(uri.path);
  }

  rename(from, to) {
    for (const [path, { data }] of [...this.files]) {
      if (isAtOrBelow(path, from)) this.put(to.path + path.slice(from.path.length), data);
    }
    this.delete(from);
    this.changes.fire([{ type: FileChangeType.Created, uri: to }]);
  }

  delete(uri) {
    for (const paths of [this.files, this.folders]) {
      for (const path of [...paths.keys()]) if (isAtOrBelow(path, uri)) paths.delete(path);
    }
    this.changes.fire([{ type: FileChangeType.Deleted, uri }]);
  }

  watch() {
    return new Disposable(() => {});
  }

  fileAt(uri) {
    if (!this.files.has(uri.path)) throw FileSystemError.FileNotFound(uri);
    return this.files.get(uri.path);
  }
}

const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
const isAtOrBelow = (path, uri) => `${path}/`.startsWith(`${uri.path}/`);

exports.activate = async (context) => {
  const memory = new MemoryFiles();
  const stored = await workspace.fs.readFile(Uri.joinPath(context.extensionUri, "files.json"));
  for (const [path, content] of Object.entries(JSON.parse(new TextDecoder().decode(stored)))) {
    // A number stands for that many bytes.
    const isSize = typeof content === "number";
    memory.put(path, isSize ? new Uint8Array(content) : Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)));
  }
  workspace.registerFileSystemProvider("mem", memory, { isCaseSensitive: true });
  commands.registerCommand("memory.showReads", () => {
    window.showInformationMessage(JSON.stringify([...new Set(memory.reads)].sort()));
  });
};
