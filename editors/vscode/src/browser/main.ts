// The entry point in a browser, as on github.dev and vscode.dev.
import { type ExtensionContext, Uri, window, workspace } from "vscode";
import { activateOn, createLog } from "../extension";
import { BUILT_IN_SERVER } from "../names";
import { embedPictures } from "./hoverPictures";
import { launchWorker } from "./worker";

export { deactivate } from "../extension";

export function activate(context: ExtensionContext): void {
  const log = createLog(context);
  const schemes = () => [...new Set(workspace.workspaceFolders?.map((folder) => folder.uri.scheme))];
  const builtInServer = {
    name: BUILT_IN_SERVER,
    launch: () => launchWorker(Uri.joinPath(context.extensionUri, "dist"), schemes(), log),
  };
  const server = activateOn(context, log, {
    builtInServer,
    chooseServer: () => builtInServer,
    schemes,
    folderNamed: (text, base) => base && (text.startsWith("/") ? base.with({ path: text }) : Uri.joinPath(base, text)),
    middleware: {
      async provideHover(document, position, token, next) {
        const hover = await next(document, position, token);
        if (hover) await embedPictures(hover, log);
        return hover;
      },
    },
  });
  context.subscriptions.push(
    // A new folder may have a new scheme.
    workspace.onDidChangeWorkspaceFolders(() => {
      if (server.state !== "unwanted") server.restart();
    }),
    // A browser is not always told when another program changes a local folder.
    window.onDidChangeWindowState(({ focused }) => (focused ? server.recheckFiles() : undefined)),
  );
}
