// Gives our language to the files that the server serves, which keeps the built-in JSON support from doubling it.
// File names cannot do this: a setup may have any name, and a setup.json outside a mod is not ours.
import { Disposable, languages, type TextDocument, workspace } from "vscode";
import { LANGUAGE } from "./names";
import type { Platform } from "./platform";
import type { Server } from "./server";

const PAUSE_MILLISECONDS = 300;

export function switchLanguages(server: Server, platform: Platform): Disposable {
  const lastAnswers = new WeakMap<TextDocument, boolean>();
  const formerLanguages = new WeakMap<TextDocument, string>();
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function review(document: TextDocument): Promise<void> {
    if (!platform.schemes().includes(document.uri.scheme)) return;
    const isServed = await server.serves(document.uri);
    // Only a new answer counts, so a language that the author picks by hand stays.
    if (isServed === undefined || isServed === lastAnswers.get(document) || document.isClosed) return;
    lastAnswers.set(document, isServed);
    if (isServed === (document.languageId === LANGUAGE)) return;
    if (isServed) formerLanguages.set(document, document.languageId);
    await languages.setTextDocumentLanguage(document, isServed ? LANGUAGE : (formerLanguages.get(document) ?? "json"));
  }

  function reviewAllAfterPause(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void Promise.allSettled(workspace.textDocuments.map(review)), PAUSE_MILLISECONDS);
  }

  return Disposable.from(
    workspace.onDidOpenTextDocument(review),
    server.onDidChange(reviewAllAfterPause),
    new Disposable(() => {
      clearTimeout(timer);
    }),
  );
}
