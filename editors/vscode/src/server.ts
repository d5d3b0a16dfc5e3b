// The one server of this window: starting it, replacing it and asking it.
import {
  type CodeAction,
  EventEmitter,
  type LogOutputChannel,
  ProgressLocation,
  type Range,
  type Uri,
  window,
  type WorkspaceEdit,
} from "vscode";
import { DidChangeWatchedFilesNotification, ErrorCodes, ResponseError } from "vscode-languageclient";
import { Client } from "./client";
import type { Launcher, Platform } from "./platform";
import type { Status } from "./status";
import { messageOf, OPEN_SETTING, type Remedy, RESTART, SHOW_LOG, showTrouble, withoutLinks } from "./trouble";

const SECONDS_TO_ANSWER = { installed: 15, builtIn: 60 };
const MOST_CRASHES = 5;
const CRASH_MINUTES = 3;

export class Server {
  private readonly changes = new EventEmitter<void>();
  /** Fires when the state changes, and whenever `serves` may answer differently. */
  readonly onDidChange = this.changes.event;
  /** The server is unwanted until the window has a mod, or a command needs it. */
  state: "unwanted" | "starting" | "running" | "failed" = "unwanted";
  /** The current client. One that it has replaced may still be ending, and is ignored. */
  private client: Client | undefined;
  private launcher: Launcher | undefined;
  /** The progress message that all requests share while they wait for the start. */
  private waiting: Thenable<void> | undefined;
  private crashTimes: number[] = [];

  constructor(
    private readonly platform: Platform,
    private readonly status: Status,
    private readonly log: LogOutputChannel,
  ) {}

  startOnce(): void {
    if (this.state === "unwanted") this.restart();
  }

  restart(launcher = this.platform.chooseServer()): void {
    const formerHasEnded = this.stop();
    const client = new Client(this.platform, this.log, {
      launch: () => formerHasEnded.then(() => launcher.launch()),
      untilRunning: () => this.untilRunning(),
      onNotified: () => {
        this.changes.fire();
      },
      onClosed: () => {
        if (client === this.client && this.state === "running") this.afterCrash(launcher);
      },
    });
    [this.client, this.launcher] = [client, launcher];
    void this.start(client, launcher);
  }

  /** Restarts the server if the settings now ask for another, or if it has failed. */
  reconsider(): void {
    const isOther = this.platform.chooseServer().name !== this.launcher?.name;
    if (this.state === "failed" || (this.state !== "unwanted" && isOther)) this.restart();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.end();
  }

  /** Whether the server reports on this JSON file. Undefined while that cannot be known. */
  async serves(uri: Uri): Promise<boolean | undefined> {
    if (this.state !== "running") return this.state === "failed" ? false : undefined;
    try {
      return await this.client?.sendRequest<boolean>("diceytable/serves", { uri: uri.toString() });
    } catch (error) {
      this.log.warn(`The server did not say whether it serves ${uri.toString(true)}: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Starts the server if need be, and waits for it. After a failure it tells the author, and gives undefined. */
  async ask<Result>(method: string, params: object = {}): Promise<Result | undefined> {
    this.startOnce();
    try {
      await this.untilRunning();
      return await this.client?.sendRequest<Result>(method, params);
    } catch (error) {
      if (this.state === "failed") showTrouble(messageOf(error), ...this.remedies());
      else void window.showWarningMessage(withoutLinks(messageOf(error)));
      return undefined;
    }
  }

  /** Asks as `ask` does, where the answer is an edit. */
  async askForEdit(method: string, params: object): Promise<WorkspaceEdit | undefined> {
    const edit = await this.ask<object>(method, params);
    return this.client?.protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  /** Gives the first quick fix at this place, if any. Unlike a request through VS Code, this is never dropped. */
  async firstFix(uri: Uri, { start, end }: Range): Promise<CodeAction | undefined> {
    const [textDocument, context] = [{ uri: uri.toString() }, { diagnostics: [], only: ["quickfix"] }];
    const params = { textDocument, range: { start, end }, context };
    const fixes = await this.ask<{ title: string }[]>("textDocument/codeAction", params);
    return this.client?.protocol2CodeConverter.asCodeAction(fixes?.[0]);
  }

  /** Makes the server look at the disk again. */
  async recheckFiles(): Promise<void> {
    if (this.state !== "running") return;
    await this.client?.sendNotification(DidChangeWatchedFilesNotification.type, { changes: [] });
  }

  /** Waits while the server starts, and shows that it does. Throws if the server does not run then. */
  private async untilRunning(): Promise<void> {
    if (this.state === "starting") {
      const progress = { location: ProgressLocation.Notification, title: "Waiting for DiceyTable to start…" };
      await (this.waiting ??= window.withProgress(progress, async () => {
        while (this.state === "starting") await this.nextChange();
        this.waiting = undefined;
      }));
    }
    if (this.state === "running") return;
    throw new ResponseError(ErrorCodes.ConnectionInactive, "The DiceyTable server is not running.");
  }

  private async start(client: Client, launcher: Launcher): Promise<void> {
    this.log.info(`Starting: ${launcher.name}`);
    this.status.starting(launcher);
    this.enter("starting");
    const seconds = SECONDS_TO_ANSWER[launcher === this.platform.builtInServer ? "builtIn" : "installed"];
    // The server is left running: on a slow machine it may yet answer.
    const patience = setTimeout(() => {
      if (client === this.client) this.giveUp(`${launcher.name} has not answered in ${String(seconds)} seconds.`);
    }, seconds * 1000);
    try {
      await client.startAndCheck();
      if (client !== this.client) return;
      const version = client.initializeResult?.serverInfo?.version ?? "unknown";
      this.log.info(`Running version ${version}`);
      this.status.running(launcher, version);
      this.enter("running");
    } catch (error) {
      const reason = error instanceof ResponseError ? "it ended at once" : messageOf(error);
      if (client === this.client) this.giveUp(`${launcher.name} did not start: ${reason}.`);
    } finally {
      clearTimeout(patience);
    }
  }

  private afterCrash(launcher: Launcher): void {
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < CRASH_MINUTES * 60_000), now];
    if (this.crashTimes.length < MOST_CRASHES) {
      this.restart(launcher);
      return;
    }
    this.crashTimes = [];
    this.giveUp(`${launcher.name} crashed ${String(MOST_CRASHES)} times.`);
  }

  private giveUp(reason: string): void {
    this.log.error(reason);
    this.status.stopped(reason);
    this.enter("failed");
    showTrouble(`${reason} Without it, nothing is checked or fixed, and no path follows a rename.`, ...this.remedies());
  }

  private remedies(): Remedy[] {
    const builtIn = this.platform.builtInServer;
    if (this.launcher === builtIn) return [RESTART, SHOW_LOG];
    return [{ title: "Use Built-in Server", run: this.restart.bind(this, builtIn) }, OPEN_SETTING, SHOW_LOG];
  }

  private enter(state: Server["state"]): void {
    this.state = state;
    this.changes.fire();
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => {
      const listener = this.onDidChange(() => {
        listener.dispose();
        resolve();
      });
    });
  }
}
