// The one server of this window: starting it, stopping it and asking it.
import { EventEmitter, type LogOutputChannel, type Uri, window } from "vscode";
import { State } from "vscode-languageclient/node";
import { Client } from "./client";
import { findProgram } from "./program";

export class Server {
  private readonly changes = new EventEmitter<void>();
  /** Fires when `serves` may answer differently. */
  readonly onDidChange = this.changes.event;
  private client: Client | undefined;
  private queue = Promise.resolve();
  private pendingRestarts = 0;

  constructor(private readonly log: LogOutputChannel) {}

  async restart(): Promise<void> {
    this.pendingRestarts++;
    await this.enqueue(async () => {
      await this.stopClient();
      const program = await findProgram(this.log);
      // Not awaited, so that a program that never answers can still be replaced.
      if (program) void this.startClient(program);
    });
    this.pendingRestarts--;
    this.changes.fire();
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.stopClient());
  }

  /** Whether the server reports on this JSON file. Undefined while that cannot be known. */
  async serves(uri: Uri): Promise<boolean | undefined> {
    const client = this.client;
    if (this.pendingRestarts || client?.state === State.Starting) return undefined;
    if (!client?.isRunning()) return false;
    try {
      return await client.sendRequest<boolean>("diceytable/serves", { uri: client.code2ProtocolConverter.asUri(uri) });
    } catch (error) {
      this.log.warn(`The server did not say whether it serves ${uri.fsPath}: ${String(error)}`);
      return undefined;
    }
  }

  private enqueue(step: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(step).catch((error: unknown) => {
      this.log.error(String(error));
    }));
  }

  private async startClient(program: string): Promise<void> {
    const announce = () => {
      this.changes.fire();
    };
    this.log.info(`Starting ${program}`);
    const client = (this.client = new Client(program, this.log, announce));
    client.onDidChangeState(announce);
    try {
      await client.start();
      this.log.info(`Running version ${client.initializeResult?.serverInfo?.version ?? "unknown"}`);
    } catch {
      const isReplaced = client !== this.client;
      if (!isReplaced && (await window.showErrorMessage(`${program} did not start.`, "Show Log"))) this.log.show();
    }
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A client that is not running refuses, but still ends its process.
    await client?.dispose().catch((error: unknown) => {
      this.log.debug(String(error));
    });
  }
}
