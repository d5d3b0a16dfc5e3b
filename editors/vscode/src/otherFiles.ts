// The server also follows, and offers quick fixes in, files that keep their own language, such as the entry script.
// They are not in the client's selector, where the server would become a rival formatter and outline for all of them.
import { randomUUID } from "node:crypto";
import {
  CodeActionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  type LanguageClient,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";
import { SETTINGS_FILE } from "./names";

const documentSelector = [
  ...["javascript", "json", "jsonc"].map((language) => ({ scheme: "file", language })),
  { scheme: "file", pattern: `**/${SETTINGS_FILE}` },
];

export function otherFilesFeature(client: LanguageClient): StaticFeature {
  const registration = <Options>(options: Options) => ({
    id: randomUUID(),
    registerOptions: { ...options, documentSelector },
  });
  return {
    initialize({ codeActionProvider }) {
      const changes = { syncKind: TextDocumentSyncKind.Incremental } as const;
      const codeActions = typeof codeActionProvider === "object" ? codeActionProvider : {};
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration({}));
      client.getFeature(DidChangeTextDocumentNotification.method).register(registration(changes));
      client.getFeature(DidSaveTextDocumentNotification.method).register(registration({}));
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration({}));
      client.getFeature(CodeActionRequest.method).register(registration(codeActions));
    },
    // The features above announce and clear themselves.
    fillClientCapabilities: () => undefined,
    clear: () => undefined,
    getState: () => ({ kind: "static" }),
  };
}
