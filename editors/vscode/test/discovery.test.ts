import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { absolutePath, candidates, type Machine } from "../src/desktop/discovery";

const linux: Machine = { isWindows: false, home: "/home/ada", environment: { PATH: "/usr/bin:/opt/bin" } };
const windows: Machine = { isWindows: true, home: "C:\\Users\\Ada", environment: { Path: "C:\\Windows" } };

test("PATH comes first, then the folders of pipx and uv", () => {
  deepEqual(candidates("", linux), [
    "/usr/bin/diceytable-ls",
    "/opt/bin/diceytable-ls",
    "/home/ada/.local/bin/diceytable-ls",
    "/usr/local/bin/diceytable-ls",
  ]);
});

test("the variables that move those folders are followed", () => {
  const environment = {
    PIPX_BIN_DIR: "/pipx",
    UV_TOOL_BIN_DIR: "/uv",
    XDG_BIN_HOME: "/xdg",
    XDG_DATA_HOME: "/data/share",
    PIPX_GLOBAL_BIN_DIR: "/global",
  };
  const folders = ["/pipx", "/uv", "/xdg", "/data/bin", "/home/ada/.local/bin", "/global", "/usr/local/bin"];
  deepEqual(
    candidates("", { ...linux, environment }),
    folders.map((folder) => `${folder}/diceytable-ls`),
  );
});

test("relative, empty and repeated folders on PATH are dropped", () => {
  const environment = { PATH: ".::bin:/home/ada/.local/bin/:/usr/local/bin" };
  deepEqual(candidates("", { ...linux, environment, trustedFolder: "/mod" }), [
    "/home/ada/.local/bin/diceytable-ls",
    "/usr/local/bin/diceytable-ls",
  ]);
});

test("Windows has .exe, semicolons, quotes, and variables in any case", () => {
  const environment = { Path: 'C:\\Windows;"C:\\Program Files\\Tools";.;', uv_tool_bin_dir: "D:\\uv" };
  deepEqual(candidates("", { ...windows, environment }), [
    "C:\\Windows\\diceytable-ls.exe",
    "C:\\Program Files\\Tools\\diceytable-ls.exe",
    "D:\\uv\\diceytable-ls.exe",
    "C:\\Users\\Ada\\.local\\bin\\diceytable-ls.exe",
  ]);
});

test("a path in the setting is the only candidate", () => {
  deepEqual(candidates(" /opt/mods/server ", linux), ["/opt/mods/server"]);
  deepEqual(candidates("~/bin/server", linux), ["/home/ada/bin/server"]);
  deepEqual(candidates('"D:\\My Tools\\server.EXE"', windows), ["D:\\My Tools\\server.EXE"]);
  deepEqual(candidates("D:/tools/server", windows), ["D:\\tools\\server.exe"]);
  deepEqual(candidates("~\\server", windows), ["C:\\Users\\Ada\\server.exe"]);
});

test("a bare name in the setting is searched for", () => {
  equal(candidates("server-dev", linux)[0], "/usr/bin/server-dev");
  equal(candidates("server-dev", windows)[0], "C:\\Windows\\server-dev.exe");
});

for (const setting of [".venv/server", "./.venv/server", "${workspaceFolder}/.venv/server"]) {
  test(`${setting} counts only in a trusted folder`, () => {
    deepEqual(candidates(setting, { ...linux, trustedFolder: "/mod" }), ["/mod/.venv/server"]);
    deepEqual(candidates(setting, { ...windows, trustedFolder: "D:\\mod" }), ["D:\\mod\\.venv\\server.exe"]);
    deepEqual(candidates(setting, linux), []);
    deepEqual(candidates(setting, windows), []);
  });
}

test("only a whole ~ is the home folder, whatever its name holds", () => {
  equal(absolutePath("~", { ...linux, home: "/home/$&" }, "/mods"), "/home/$&");
  equal(absolutePath("~draft", linux, "/mods"), "/mods/~draft");
});
