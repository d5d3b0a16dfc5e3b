// The language client for one run of one server.
import { CodeAction, type LogOutputChannel } from "vscode";
import {
  BaseLanguageClient,
  CloseAction,
  ErrorAction,
  type MessageTransports,
  type Middleware,
  RevealOutputChannelOn,
} from "vscode-languageclient";
import { saveOthersIfFixOnSave } from "./fixOnSave";
import { keepCursorIfLayoutAction } from "./layout";
import { includeDotIfMethod } from "./methodRanking";
import { LANGUAGE } from "./names";
import { otherFilesFeature } from "./otherFiles";
import type { Launched, Platform } from "./platform";
import { ShownFindings } from "./shownFindings";
import { keepFixUndoable, keepMoveUndoable } from "./undoableEdits";

interface Listeners {
  /** The server was told of a change, in a buffer or on disk. */
  onNotified(): void;
  /** The server ended without being asked to. */
  onClosed(): void;
}

/** What must be done between the server's offer of an edit and VS Code's making it. */
const PREPARING_FOR_EDITS: Middleware = {
  async provideCodeActions(document, range, context, token, next) {
    const actions = await next(document, range, context, token);
    for (const action of actions?.filter((one) => one instanceof CodeAction) ?? []) {
      keepCursorIfLayoutAction(action, document, range.start);
      saveOthersIfFixOnSave(action, document, context);
      if (action.edit) await keepFixUndoable(action.edit);
    }
    return actions;
  },
  async provideRenameEdits(document, position, newName, token, next) {
    const edit = await next(document, position, newName, token);
    if (edit) await keepMoveUndoable(edit);
    return edit;
  },
  workspace: {
    async willRenameFiles(event, next) {
      const edit = await next(event);
      if (edit) await keepMoveUndoable(edit);
      return edit;
    },
  },
};

export class Client extends BaseLanguageClient {
  private starting: Promise<unknown> | undefined;
  private readonly shownFindings = new ShownFindings();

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
        ...PREPARING_FOR_EDITS,
        async provideCompletionItem(document, position, context, token, next) {
          const answer = await next(document, position, context, token);
          for (const item of Array.isArray(answer) ? answer : (answer?.items ?? [])) includeDotIfMethod(item, document);
          return answer;
        },
        handleDiagnostics: (uri, diagnostics, next) => {
          if (this.shownFindings.update(uri, diagnostics)) next(uri, diagnostics);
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
    this.shownFindings.dispose();
    this.server.kill();
  }

  /** The library would show several messages for one failure. Ours are in trouble.ts. */
  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    super.error(message, data, showNotification === true);
  }
}
