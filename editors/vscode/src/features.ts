// Which of the server's features each sort of file gets, and from when.
import {
  type BaseLanguageClient,
  CodeActionRequest,
  CompletionRequest,
  DefinitionRequest,
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidRenameFilesNotification,
  DidSaveTextDocumentNotification,
  DocumentFormattingRequest,
  HoverRequest,
  ReferencesRequest,
  RenameRequest,
  SignatureHelpRequest,
  type StaticFeature,
  TextDocumentSyncKind,
  WillRenameFilesRequest,
} from "vscode-languageclient";
import { LANGUAGE, SETTINGS_FILE } from "./names";

const OUR_JSON = [{ language: LANGUAGE }];
const SCRIPTS = [{ language: "javascript" }];
// These keep their own language. In the client's selector, they would get a rival formatter and outline.
const OTHERS = [...SCRIPTS, { language: "json" }, { language: "jsonc" }, { pattern: `**/${SETTINGS_FILE}` }];

/**
 * Registers what an author sets off by hand before the server has answered, so that it waits and is not lost.
 * The library registers the other features for our language, once the server has announced them.
 */
export function registerFeatures(client: BaseLanguageClient, schemes: string[]): StaticFeature {
  function forFiles<Options>(files: typeof OTHERS, options: Options) {
    const documentSelector = schemes.flatMap((scheme) => files.map((filter) => ({ ...filter, scheme })));
    return { id: "ours", registerOptions: { ...options, documentSelector } };
  }

  const early: { clear(): void }[] = [];
  function registerNow<Data>(feature: { register(data: Data): void; clear(): void }, data: NoInfer<Data>): void {
    feature.register(data);
    // Otherwise the library would register it a second time.
    early.push(Object.assign(feature, { initialize: () => undefined }));
  }

  const codeActions = { codeActionKinds: ["quickfix", "source.fixAll", "source.diceytable"] };
  const filters = schemes.map((scheme) => ({ scheme, pattern: { glob: "**/*" } }));
  registerNow(client.getFeature(CodeActionRequest.method), forFiles([...OUR_JSON, ...OTHERS], codeActions));
  registerNow(client.getFeature(HoverRequest.method), forFiles([...OUR_JSON, ...SCRIPTS], {}));
  registerNow(client.getFeature(DefinitionRequest.method), forFiles([...OUR_JSON, ...SCRIPTS], {}));
  registerNow(client.getFeature(ReferencesRequest.method), forFiles([...OUR_JSON, ...SCRIPTS], {}));
  registerNow(client.getFeature(DocumentFormattingRequest.method), forFiles(OUR_JSON, {}));
  registerNow(client.getFeature(RenameRequest.method), forFiles(OUR_JSON, { prepareProvider: true }));
  registerNow(client.getFeature(WillRenameFilesRequest.method), { id: "ours", registerOptions: { filters } });
  registerNow(client.getFeature(DidRenameFilesNotification.method), { id: "ours", registerOptions: { filters } });

  const feature: StaticFeature = {
    initialize({ completionProvider, signatureHelpProvider }) {
      const changes = { syncKind: TextDocumentSyncKind.Incremental } as const;
      client.getFeature(DidOpenTextDocumentNotification.method).register(forFiles(OTHERS, {}));
      client.getFeature(DidChangeTextDocumentNotification.method).register(forFiles(OTHERS, changes));
      client.getFeature(DidSaveTextDocumentNotification.method).register(forFiles(OTHERS, {}));
      client.getFeature(DidCloseTextDocumentNotification.method).register(forFiles(OTHERS, {}));
      client.getFeature(SignatureHelpRequest.method).register(forFiles(SCRIPTS, signatureHelpProvider));
      client.getFeature(CompletionRequest.method).register(forFiles(SCRIPTS, completionProvider));
    },
    clear() {
      for (const one of early) one.clear();
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
  };
  client.registerFeature(feature);
  return feature;
}
