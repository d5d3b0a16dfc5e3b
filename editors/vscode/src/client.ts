// The language client for one run of one server.
import type { LogOutputChannel } from "vscode";
import {
  BaseLanguageClient,
  CloseAction,
  ErrorAction,
  type MessageTransports,
  RevealOutputChannelOn,
} from "vscode-languageclient";
import { keepCursorInLayoutActions } from "./layout";
import { LANGUAGE } from "./names";
import { otherFilesFeature } from "./otherFiles";
import type { Launched, Platform } from "./platform";
import { keepUndoable } from "./undoableMoves";

interface Listeners {
  /** The server was told of a change, in a buffer or on disk. */
  onNotified(): void;
  /** The server ended without being asked to. */
  onClosed(): void;
}

export class Client extends BaseLanguageClient {
  private starting: Promise<unknown> | undefined;

  constructor(
    private readonly server: Launched,
    platform: Platform,
    log: LogOutputChannel,
    listeners: Listeners,
  ) {
    super("diceytable", "DiceyTable", {
      documentSelector: platform.schemes().map((scheme) => ({ scheme, language: LANGUAGE })),
      initializationOptions: { checkWorkspace: true, suggestCommand: "editor.action.triggerSuggest" },
      initializationFailedHandler: () => false,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed() {
          listeners.onClosed();
          return { action: CloseAction.DoNotRestart, message: "The server has ended." };
        },
      },
      middleware: {
        ...platform.middleware,
        provideCodeActions: keepCursorInLayoutActions,
        workspace: {
          async willRenameFiles(event, next) {
            const edit = await next(event);
            if (edit) await keepUndoable(edit);
            return edit;
          },
        },
        async sendNotification(type, next, params) {
          await next(type, params);
          listeners.onNotified();
        },
      },
    });
    this.registerFeature(otherFilesFeature(this, platform.schemes()));
  }

  protected createMessageTransports(): Promise<MessageTransports> {
    return Promise.resolve(this.server);
  }

  /** The library calls this before each message, and would start a server that has ended all over again. */
  override async start(): Promise<void> {
    await (this.starting ??= super.start());
  }

  /** Works in any state. The library cannot stop a client that is starting, so that one's server is taken away. */
  async end(): Promise<void> {
    if (!this.isRunning()) this.server.kill();
    await Promise.allSettled([this.starting]);
    await Promise.allSettled([this.dispose()]);
    this.server.kill();
  }

  /** The library would show several messages for one failure. Ours are in trouble.ts. */
  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    super.error(message, data, showNotification === true);
  }
}
