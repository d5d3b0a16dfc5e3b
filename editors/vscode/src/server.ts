// The one server of this window: starting it, replacing it and asking it.
import { EventEmitter, type LogOutputChannel, type Uri } from "vscode";
import { DidChangeWatchedFilesNotification, ErrorCodes, ResponseError } from "vscode-languageclient";
import { Client } from "./client";
import type { Launcher, Platform } from "./platform";
import type { Status } from "./status";
import { messageOf, OPEN_SETTING, type Remedy, RESTART, SHOW_LOG, showTrouble } from "./trouble";

const SECONDS_TO_ANSWER = { installed: 15, builtIn: 60 };
const MOST_CRASHES = 5;
const CRASH_MINUTES = 3;

/** One start of a server, from the wish for it to its end. */
interface Run {
  launcher?: Launcher;
  client?: Client;
  /** Whether the server has answered, once that is known or has taken too long. */
  hasAnswered?: boolean;
}

export class Server {
  private readonly changes = new EventEmitter<void>();
  /** Fires when `serves` may answer differently. */
  readonly onDidChange = this.changes.event;
  /** Any other run is on its way out, and says nothing more. */
  private current: Run = {};
  private queue = Promise.resolve();
  private latestChoice: Promise<Launcher> | undefined;
  private crashTimes: number[] = [];
  /** False until the window has a mod, or a command needs the server. */
  isWanted = false;

  constructor(
    private readonly platform: Platform,
    private readonly status: Status,
    private readonly log: LogOutputChannel,
  ) {}

  startOnce(): void {
    if (!this.isWanted) void this.restart();
  }

  /** Without a launcher, chooses the server anew. Of several restarts in a row, only the last starts one. */
  restart(launcher?: Launcher): Promise<void> {
    this.isWanted = true;
    return this.replaceRun((run) => this.start(run, launcher));
  }

  /** Restarts only if another server is now the one to run. */
  async reconsider(): Promise<void> {
    if (!this.isWanted) return;
    // Trusting a workspace asks twice, before and after its settings count, and the first search may end last.
    const choice = (this.latestChoice = this.platform.chooseServer());
    const wanted = await choice.catch(() => undefined);
    if (choice !== this.latestChoice) return;
    const { launcher, hasAnswered } = this.current;
    if (!wanted || wanted.name !== launcher?.name || hasAnswered === false) await this.restart(wanted);
  }

  stop(): Promise<void> {
    return this.replaceRun(() => Promise.resolve());
  }

  /** Whether the server reports on this JSON file. Undefined while that cannot be known. */
  async serves(uri: Uri): Promise<boolean | undefined> {
    const { client, hasAnswered } = this.current;
    if (!hasAnswered || !client) return hasAnswered;
    try {
      return await client.sendRequest<boolean>("diceytable/serves", { uri: uri.toString() });
    } catch (error) {
      this.log.warn(`The server did not say whether it serves ${uri.toString(true)}: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Starts the server if need be, and waits for it. After a failure it tells the author, and gives undefined. */
  async ask<Result>(method: string, params: object = {}): Promise<Result | undefined> {
    this.startOnce();
    while (this.current.hasAnswered === undefined) await this.nextChange();
    const { client, hasAnswered, launcher } = this.current;
    try {
      if (hasAnswered) return await client?.sendRequest<Result>(method, params);
      showTrouble("The DiceyTable server is not running.", ...this.builtInInsteadOf(launcher), RESTART, SHOW_LOG);
    } catch (error) {
      const isTooOld = error instanceof ResponseError && error.code === ErrorCodes.MethodNotFound;
      if (isTooOld) showTrouble("The installed diceytable-ls is too old for this.", ...this.builtInInsteadOf(launcher));
      else showTrouble(messageOf(error));
    }
    return undefined;
  }

  async recheckFiles(): Promise<void> {
    const { client, hasAnswered } = this.current;
    if (hasAnswered) await client?.sendNotification(DidChangeWatchedFilesNotification.type, { changes: [] });
  }

  private replaceRun(begin: (run: Run) => Promise<void>): Promise<void> {
    const [former, run] = [this.current, {}];
    this.current = run;
    this.queue = this.queue.then(async () => {
      await former.client?.end();
      if (run === this.current) await begin(run);
    });
    return this.queue;
  }

  private async start(run: Run, wanted: Launcher | undefined): Promise<void> {
    try {
      run.launcher = wanted ?? (await this.platform.chooseServer());
    } catch (error) {
      this.giveUp(run, messageOf(error), OPEN_SETTING);
      return;
    }
    if (run !== this.current) return;
    this.log.info(`Starting: ${run.launcher.name}`);
    this.status.starting(run.launcher);
    // Not awaited, so that a server that never answers can still be replaced.
    void this.connect(run, run.launcher);
  }

  private async connect(run: Run, launcher: Launcher): Promise<void> {
    const seconds = SECONDS_TO_ANSWER[launcher === this.platform.builtInServer ? "builtIn" : "installed"];
    // The server is left running: on a slow machine it may yet answer.
    const patience = setTimeout(() => {
      this.giveUp(run, `${launcher.name} has not answered in ${String(seconds)} seconds.`, RESTART, SHOW_LOG);
    }, seconds * 1000);
    try {
      const launched = await launcher.launch();
      if (run !== this.current) {
        launched.kill();
        return;
      }
      run.client = new Client(launched, this.platform, this.log, {
        onNotified: () => {
          this.changes.fire();
        },
        onClosed: () => {
          if (run === this.current && run.hasAnswered) this.afterCrash(run, launcher);
        },
      });
      await run.client.start();
      void this.announce(run, launcher, run.client);
    } catch (error) {
      this.log.error(messageOf(error));
      this.giveUp(run, `${launcher.name} did not start.`, SHOW_LOG);
    } finally {
      clearTimeout(patience);
    }
  }

  private async announce(run: Run, launcher: Launcher, client: Client): Promise<void> {
    const version = client.initializeResult?.serverInfo?.version ?? "unknown";
    this.log.info(`Running version ${version}`);
    run.hasAnswered = true;
    this.changes.fire();
    // To the author it is starting until its first findings are in.
    await Promise.allSettled([client.sendRequest("diceytable/flush")]);
    if (run === this.current && client.isRunning()) this.status.running(launcher, version);
  }

  private afterCrash(run: Run, launcher: Launcher): void {
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < CRASH_MINUTES * 60_000), now];
    if (this.crashTimes.length < MOST_CRASHES) {
      void this.restart(launcher);
      return;
    }
    this.crashTimes = [];
    const message = `${launcher.name} crashed ${String(MOST_CRASHES)} times, so your mod is not being checked.`;
    this.giveUp(run, `${message} To try again, run "DiceyTable: Restart Server".`, RESTART, SHOW_LOG);
  }

  private giveUp(run: Run, message: string, ...remedies: Remedy[]): void {
    if (run !== this.current) return;
    run.hasAnswered = false;
    this.changes.fire();
    this.log.error(message);
    this.status.stopped(message);
    showTrouble(message, ...this.builtInInsteadOf(run.launcher), ...remedies);
  }

  private builtInInsteadOf(failed: Launcher | undefined): Remedy[] {
    const builtIn = this.platform.builtInServer;
    return failed === builtIn ? [] : [{ title: "Use Built-in Server", run: () => this.restart(builtIn) }];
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
