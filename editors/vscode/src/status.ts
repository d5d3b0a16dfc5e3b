// The item in the status bar, which says which server runs.
import { StatusBarAlignment, ThemeColor, window } from "vscode";
import { BUILT_IN_SERVER, SHOW_LOG_COMMAND } from "./names";
import type { Launcher } from "./platform";

export class Status {
  private readonly item = window.createStatusBarItem("server", StatusBarAlignment.Right);

  constructor() {
    this.item.name = "DiceyTable Server";
    this.item.command = SHOW_LOG_COMMAND;
  }

  starting(server: Launcher): void {
    this.show("$(loading~spin) DiceyTable: starting", `${server.name} is starting.`);
  }

  running(server: Launcher, version: string): void {
    const kind = server.name === BUILT_IN_SERVER ? "built-in" : "installed";
    this.show(`DiceyTable: ${kind} server`, `${server.name}, version ${version}`);
  }

  stopped(reason: string): void {
    this.show("$(warning) DiceyTable: not checking", reason, new ThemeColor("statusBarItem.warningBackground"));
  }

  dispose(): void {
    this.item.dispose();
  }

  private show(text: string, tooltip: string, backgroundColor?: ThemeColor): void {
    Object.assign(this.item, { text, tooltip, backgroundColor }).show();
  }
}
