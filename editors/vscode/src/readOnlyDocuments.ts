// Texts from the server that are shown as documents, and that nobody can edit or save.
import { EventEmitter, Uri, workspace } from "vscode";

const SCHEME = "diceytable";

/** Gives the mod's file that was open when this document was asked for. Any other sort of document has none. */
export function sourceOf(uri: Uri): Uri | undefined {
  return uri.scheme === SCHEME ? Uri.parse(uri.query) : undefined;
}

/** Asks the server for the text of the document with this name and source. */
type Fetch = (name: string, source: Uri) => Promise<string | undefined>;

export class ReadOnlyDocuments {
  private readonly texts = new Map<string, string>();
  private readonly changes = new EventEmitter<Uri>();
  private readonly registration = workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: async (uri) => {
      const text = this.texts.get(uri.toString()) ?? (await this.fetch(uri.path.slice(1), Uri.parse(uri.query)));
      if (text !== undefined) this.texts.set(uri.toString(), text);
      return text;
    },
  });

  /** `fetch` is for the tabs that VS Code restores after a reload, whose texts we no longer have. */
  constructor(private readonly fetch: Fetch) {}

  /** Sets the text of the document with this name and source. `name` is its tab's title, and gives its language. */
  put(name: string, source: Uri, text: string): Uri {
    const uri = Uri.from({ scheme: SCHEME, path: `/${name.replaceAll("/", "-")}`, query: source.toString() });
    this.texts.set(uri.toString(), text);
    this.changes.fire(uri);
    return uri;
  }

  /** The sources of all the documents that have had this name. */
  sourcesOf(name: string): Uri[] {
    const uris = [...this.texts.keys()].map((key) => Uri.parse(key));
    return uris.filter((uri) => uri.path === `/${name}`).map((uri) => Uri.parse(uri.query));
  }

  dispose(): void {
    this.registration.dispose();
  }
}
