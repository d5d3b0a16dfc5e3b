// Where the server's program may be. Pure, so that the rules for Windows are tested on any system.
import { posix, win32 } from "node:path";
import { PROGRAM } from "../names";

export interface Machine {
  isWindows: boolean;
  home: string;
  environment: Record<string, string | undefined>;
  /** Absent in an untrusted workspace, whose files must never run. */
  trustedFolder?: string | undefined;
}

/** Absolute paths, best first. A setting that names a path is the only candidate, so a slip in it gets noticed. */
export function candidates(setting: string, machine: Machine): string[] {
  const paths = pathsOf(machine);
  const wanted = withExtension(unquoted(setting.trim()) || PROGRAM, machine);
  if (paths.basename(wanted) === wanted) {
    // A relative folder on PATH could lead into the workspace.
    const folders = [...pathFolders(machine), ...installerFolders(machine)].filter((one) => paths.isAbsolute(one));
    return [...new Set(folders.map((folder) => paths.join(folder, wanted)))];
  }
  const path = absolutePath(wanted, machine, machine.trustedFolder);
  return path ? [path] : [];
}

/** Expands `~`. A relative path, with or without `${workspaceFolder}`, means nothing without a base. */
export function absolutePath(typed: string, machine: Machine, base: string | undefined): string | undefined {
  const paths = pathsOf(machine);
  const path = typed.replace(/^~(?=[/\\]|$)/, () => machine.home).replace(/^\$\{workspaceFolder\}/, ".");
  return paths.isAbsolute(path) ? paths.normalize(path) : base && paths.join(base, path);
}

function pathFolders(machine: Machine): string[] {
  return variable("PATH", machine).split(pathsOf(machine).delimiter).map(unquoted);
}

/** An editor started from a dock or a menu often lacks these on its PATH. */
function installerFolders(machine: Machine): string[] {
  const paths = pathsOf(machine);
  const dataHome = variable("XDG_DATA_HOME", machine);
  return [
    ...["PIPX_BIN_DIR", "UV_TOOL_BIN_DIR", "XDG_BIN_HOME"].map((name) => variable(name, machine)),
    dataHome && paths.join(dataHome, "..", "bin"),
    paths.join(machine.home, ".local", "bin"),
    ...(machine.isWindows ? [] : [variable("PIPX_GLOBAL_BIN_DIR", machine), "/usr/local/bin"]),
  ];
}

function variable(name: string, { environment, isWindows }: Machine): string {
  const key = isWindows ? Object.keys(environment).find((one) => one.toUpperCase() === name) : name;
  return environment[key ?? name] ?? "";
}

/** Only .exe: a .cmd or .bat file would need a shell. */
function withExtension(program: string, machine: Machine): string {
  return machine.isWindows && !/\.exe$/i.test(program) ? `${program}.exe` : program;
}

/** Windows allows quotes in PATH, and its "Copy as path" adds them. */
function unquoted(text: string): string {
  return text.replace(/^"(.*)"$/, "$1");
}

function pathsOf(machine: Machine): typeof posix {
  return machine.isWindows ? win32 : posix;
}
