// The language client for one run of one server.
import { type CancellationToken, CodeAction, CodeActionTriggerKind, type LogOutputChannel } from "vscode";
import {
  BaseLanguageClient,
  CloseAction,
  ErrorAction,
  type MessageSignature,
  type MessageTransports,
  RenameRequest,
  RevealOutputChannelOn,
  type StaticFeature,
} from "vscode-languageclient";
import { expectDrop, forgetRequest, repeatIfDropped } from "./droppedMenus";
import { registerFeatures } from "./features";
import { fixOnSave } from "./fixOnSave";
import { keepCursorIfLayoutAction } from "./layout";
import { includeDotIfMethod } from "./methodRanking";
import { LANGUAGE } from "./names";
import { expectPeek } from "./peekInView";
import type { Launched, Platform } from "./platform";
import { LAST_COLUMN_FOR_OWN_BOX, renameInInputBox } from "./renameBox";

/** What a client needs from the window's `Server`. */
interface Owner {
  launch(): Promise<Launched>;
  /** Waits while the server starts. Throws if it does not run then. */
  untilRunning(): Promise<void>;
  /** The server was told of a change, in a buffer or on disk. */
  onNotified(): void;
  /** The server ended without being asked to. */
  onClosed(): void;
}

export class Client extends BaseLanguageClient {
  private hasStarted = false;
  private starting: Promise<unknown> | undefined;
  private launching: Promise<Launched> | undefined;
  private readonly ourFeatures: StaticFeature;

  constructor(
    platform: Platform,
    log: LogOutputChannel,
    private readonly owner: Owner,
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
          owner.onClosed();
          return { action: CloseAction.DoNotRestart, message: "The server has ended." };
        },
      },
      middleware: {
        ...platform.middleware,
        provideCodeActions: async (document, range, context, token, next) => {
          async function askServer(ownToken: CancellationToken): Promise<CodeAction[]> {
            return (await next(document, range, context, ownToken))?.filter((one) => one instanceof CodeAction) ?? [];
          }

          if (context.triggerKind === CodeActionTriggerKind.Automatic) {
            if (context.only) return fixOnSave(document, context.only, token, askServer);
            // It is the light bulb that asks. Nobody waits for that, and it asks again when the first findings come.
            expectDrop();
            return this.isRunning() ? askServer(token) : [];
          }
          const answer = askServer(token);
          await repeatIfDropped(document, range, context, token, answer);
          for (const action of await answer) keepCursorIfLayoutAction(action, document, range.start);
          return answer;
        },
        prepareRename: async (document, position, token, next) => {
          const target = await next(document, position, token);
          const provider = this.getFeature(RenameRequest.method).getProvider(document);
          if (!provider || !target || !("placeholder" in target)) return target;
          if (position.character <= LAST_COLUMN_FOR_OWN_BOX) return target;
          void renameInInputBox(provider, document, position, target.placeholder);
          // An error with no message ends VS Code's own Rename in silence.
          throw new Error();
        },
        provideDefinition: (document, position, token, next) =>
          Promise.resolve(next(document, position, token)).finally(expectPeek),
        provideReferences: (document, position, context, token, next) =>
          Promise.resolve(next(document, position, context, token)).finally(expectPeek),
        async provideCompletionItem(document, position, context, token, next) {
          const answer = await next(document, position, context, token);
          for (const item of Array.isArray(answer) ? answer : (answer?.items ?? [])) includeDotIfMethod(item, document);
          return answer;
        },
        didChange(change, next) {
          forgetRequest();
          return next(change);
        },
        handleDiagnostics(uri, diagnostics, next) {
          expectDrop();
          next(uri, diagnostics);
        },
        async sendNotification(type, next, params) {
          await next(type, params);
          owner.onNotified();
        },
      },
    });
    this.ourFeatures = registerFeatures(this, platform.schemes());
  }

  protected createMessageTransports(): Promise<MessageTransports> {
    return (this.launching ??= this.owner.launch());
  }

  /** Starts the server only once. The library calls this before each message, even after the server has ended. */
  override async start(): Promise<void> {
    await (this.starting ??= super.start());
  }

  /** Starts the server, and waits until it has the open files and has sent its first findings. */
  async startAndCheck(): Promise<void> {
    await this.start();
    await super.sendRequest("diceytable/flush");
    this.hasStarted = true;
  }

  /** Every request waits for the server's start. */
  override async sendRequest<Result>(type: string | MessageSignature, ...params: unknown[]): Promise<Result> {
    // Any needless `await` would let the author's next keys overtake the request, whose position is from before them.
    if (!this.hasStarted) await this.owner.untilRunning();
    return super.sendRequest(type as string, ...(params as [unknown]));
  }

  /** Ends the client and its server. The library cannot stop one that is starting, so then the server is killed. */
  async end(): Promise<void> {
    this.ourFeatures.clear();
    const server = await this.launching?.catch(() => undefined);
    if (!this.isRunning()) server?.kill();
    await Promise.allSettled([this.starting]);
    await Promise.allSettled([this.dispose()]);
    server?.kill();
  }

  /** Logs an error, and ignores "force": with it, the library shows several messages for one failed start. */
  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    super.error(message, data, showNotification === true);
  }
}
