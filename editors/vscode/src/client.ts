// The language client for one run of one server.
import { CodeAction, type LogOutputChannel } from "vscode";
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
import { isForLightBulb, repeatingIfDropped } from "./droppedRequests";
import { registerFeatures } from "./features";
import { keepCursorIfLayoutAction } from "./layout";
import { includeDotIfMethod } from "./methodRanking";
import { LANGUAGE } from "./names";
import { expectPeek, keepPeekInView } from "./peekInView";
import type { Launched, Platform } from "./platform";
import { LAST_COLUMN_FOR_OWN_BOX, renameInInputBox } from "./renameBox";
import { ShownFindings } from "./shownFindings";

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
  private starting: Promise<unknown> | undefined;
  private launching: Promise<Launched> | undefined;
  private readonly shownFindings = new ShownFindings();
  private readonly peeks = keepPeekInView();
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
          const actions = await repeatingIfDropped([document, range, context, token], () =>
            // Nobody waits for the light bulb, and VS Code asks again when the first findings come.
            isForLightBulb(context) && !this.isRunning() ? [] : next(document, range, context, token),
          );
          for (const action of actions?.filter((one) => one instanceof CodeAction) ?? []) {
            keepCursorIfLayoutAction(action, document, range.start);
          }
          return actions;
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
        handleDiagnostics: (uri, diagnostics, next) => {
          if (this.shownFindings.update(uri, diagnostics)) next(uri, diagnostics);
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

  /** The library calls this before each message, and would start a server that has ended all over again. */
  override async start(): Promise<void> {
    await (this.starting ??= super.start());
  }

  /** Starts the server, and waits until it has the open files and has sent its first findings. */
  async startAndCheck(): Promise<void> {
    await this.start();
    await super.sendRequest("diceytable/flush");
  }

  /** Every request waits for the server's start. */
  override async sendRequest<Result>(type: string | MessageSignature, ...params: unknown[]): Promise<Result> {
    await this.owner.untilRunning();
    return super.sendRequest(type as string, ...(params as [unknown]));
  }

  /** Works in any state. The library cannot stop a client that is starting, so that one's server is taken away. */
  async end(): Promise<void> {
    this.ourFeatures.clear();
    const server = await this.launching?.catch(() => undefined);
    if (!this.isRunning()) server?.kill();
    await Promise.allSettled([this.starting]);
    await Promise.allSettled([this.dispose()]);
    this.shownFindings.dispose();
    this.peeks.dispose();
    server?.kill();
  }

  /** The library would show several messages for one failure. Ours are in trouble.ts. */
  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    super.error(message, data, showNotification === true);
  }
}
