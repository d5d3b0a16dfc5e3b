// The language client for one server program.
import { homedir } from "node:os";
import type { LogOutputChannel } from "vscode";
import { CloseAction, type ErrorHandler, LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { LANGUAGE } from "./names";
import { otherFilesFeature } from "./otherFiles";

export class Client extends LanguageClient {
  private hasStarted = false;

  /** `onNotified` is called whenever the server was told of a change, in a buffer or on disk. */
  constructor(program: string, log: LogOutputChannel, onNotified: () => void) {
    super(
      "diceytable",
      "DiceyTable",
      // Not in the workspace: Windows looks for programs in the working directory first, and locks it.
      { command: program, args: ["--stdio"], options: { cwd: homedir() } },
      {
        documentSelector: [{ scheme: "file", language: LANGUAGE }],
        initializationOptions: { checkWorkspace: true },
        initializationFailedHandler: () => false,
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          async sendNotification(type, next, params) {
            await next(type, params);
            onNotified();
          },
        },
      },
    );
    this.registerFeature(otherFilesFeature(this));
  }

  override async start(): Promise<void> {
    await super.start();
    this.hasStarted = true;
  }

  /** A failed start only logs here, since the library would show several messages for it. */
  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    super.error(message, data, this.hasStarted && showNotification);
  }

  /** A server that crashes is started again, but not one that never answered. */
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const usual = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...failure) => usual.error(...failure),
      closed: () => (this.hasStarted ? usual.closed() : { action: CloseAction.DoNotRestart }),
    };
  }
}
