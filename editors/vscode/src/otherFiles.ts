// The server also works in files that keep their own language, such as the entry script.
// They are not in the client's selector, where the server would become a rival formatter and outline for all of them.
import {
  type BaseLanguageClient,
  CodeActionRequest,
  CompletionRequest,
  DefinitionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  HoverRequest,
  ReferencesRequest,
  SignatureHelpRequest,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient";
import { SETTINGS_FILE } from "./names";

const SCRIPTS = [{ language: "javascript" }];
const FOLLOWED = [...SCRIPTS, { language: "json" }, { language: "jsonc" }, { pattern: `**/${SETTINGS_FILE}` }];

export function otherFilesFeature(client: BaseLanguageClient, schemes: string[]): StaticFeature {
  function registration<Options>(files: typeof FOLLOWED, options: Options) {
    const documentSelector = schemes.flatMap((scheme) => files.map((filter) => ({ ...filter, scheme })));
    return { id: "other-files", registerOptions: { ...options, documentSelector } };
  }

  return {
    initialize({ codeActionProvider, completionProvider, signatureHelpProvider }) {
      const changes = { syncKind: TextDocumentSyncKind.Incremental } as const;
      const codeActions = typeof codeActionProvider === "object" ? codeActionProvider : {};
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration(FOLLOWED, {}));
      client.getFeature(DidChangeTextDocumentNotification.method).register(registration(FOLLOWED, changes));
      client.getFeature(DidSaveTextDocumentNotification.method).register(registration(FOLLOWED, {}));
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration(FOLLOWED, {}));
      client.getFeature(CodeActionRequest.method).register(registration(FOLLOWED, codeActions));

      // An older server has no signature help, and nothing else for scripts either.
      if (!signatureHelpProvider) return;
      client.getFeature(SignatureHelpRequest.method).register(registration(SCRIPTS, signatureHelpProvider));
      client.getFeature(CompletionRequest.method).register(registration(SCRIPTS, completionProvider));
      client.getFeature(HoverRequest.method).register(registration(SCRIPTS, {}));
      client.getFeature(DefinitionRequest.method).register(registration(SCRIPTS, {}));
      client.getFeature(ReferencesRequest.method).register(registration(SCRIPTS, {}));
    },
    // The features above announce and clear themselves.
    fillClientCapabilities: () => undefined,
    clear: () => undefined,
    getState: () => ({ kind: "static" }),
  };
}
