// Gives our language to the files that the server serves, which keeps the built-in JSON support from doubling it.
// File names cannot do this: a setup may have any name, and a setup.json outside a mod is not ours.
import { Disposable, languages, type TextDocument, workspace } from "vscode";
import { LANGUAGE } from "./names";
import { isInMod } from "./nearbyMods";
import type { Platform } from "./platform";
import type { Server } from "./server";
import { debounced } from "./timing";

const PAUSE_MILLISECONDS = 300;

export function switchLanguages(server: Server, platform: Platform): Disposable {
  const lastAnswers = new WeakMap<TextDocument, boolean>();
  const formerLanguages = new WeakMap<TextDocument, string>();

  async function review(document: TextDocument): Promise<void> {
    if (!platform.schemes().includes(document.uri.scheme)) return;
    const isServed = (await server.serves(document.uri)) ?? (await firstGuess(document));
    // Only a new answer counts, so a language that the author picks by hand stays.
    if (isServed === undefined || isServed === lastAnswers.get(document) || document.isClosed) return;
    lastAnswers.set(document, isServed);
    if (isServed === (document.languageId === LANGUAGE)) return;
    if (isServed) formerLanguages.set(document, document.languageId);
    await languages.setTextDocumentLanguage(document, isServed ? LANGUAGE : (formerLanguages.get(document) ?? "json"));
  }

  /** Takes any JSON in a mod while the server starts, since what a save or a key does depends on the language. */
  async function firstGuess(document: TextDocument): Promise<true | undefined> {
    const isOurs = document.languageId === "json" && server.state === "starting" && (await isInMod(document.uri));
    return isOurs && !lastAnswers.has(document) ? true : undefined;
  }

  const reviewAll = () => Promise.allSettled(workspace.textDocuments.map(review));
  const reviewAllAfterPause = debounced(PAUSE_MILLISECONDS, reviewAll);
  return Disposable.from(
    workspace.onDidOpenTextDocument(review),
    server.onDidChange(() => {
      if (server.state === "starting") void reviewAll();
      else reviewAllAfterPause();
    }),
  );
}
