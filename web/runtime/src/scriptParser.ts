// The JavaScript half of diceytable_ls/script/web_binding.py: tree-sitter for a Python that cannot load it.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- Its ES module needs import.meta, which a bundle lacks.
import treeSitter = require("web-tree-sitter");

/** Gives the tree as JSON, or "null" if the parser asked for more than `mostPieces` pieces of the text. */
export type ParseToJson = (text: string, pieceLength: number, mostPieces: number) => string;

/** What `_columns` in web_binding.py takes: in each list, one item for each node, a parent before its children. */
interface Columns {
  kinds: string[];
  roles: (string | null)[];
  starts: number[];
  ends: number[];
  parents: number[];
}

const NO_PARENT = -1;

/** Takes the bytes of web-tree-sitter.wasm and tree-sitter-javascript.wasm, so it reads and fetches nothing. */
export async function loadScriptParser(runtime: Uint8Array, grammar: Uint8Array): Promise<ParseToJson> {
  // Without locateFile the loader works out its own URL, which a bundle does not have.
  await treeSitter.Parser.init({ wasmBinary: runtime, locateFile: (name: string) => name });
  const parser = new treeSitter.Parser().setLanguage(await treeSitter.Language.load(grammar));

  return (text, pieceLength, mostPieces) => {
    let pieces = 0;
    // An empty piece is the end of the text, so the parser stops.
    const tree = parser.parse((start) => (++pieces <= mostPieces ? text.slice(start, start + pieceLength) : ""));
    if (!tree) throw new Error("tree-sitter gave no tree.");
    const cursor = tree.walk();
    try {
      if (pieces > mostPieces) return "null";
      return JSON.stringify({ columns: flatten(cursor), hasError: tree.rootNode.hasError });
    } finally {
      // Both live in WebAssembly's memory.
      cursor.delete();
      tree.delete();
    }
  };
}

function flatten(cursor: treeSitter.TreeCursor): Columns {
  const columns: Columns = { kinds: [], roles: [], starts: [], ends: [], parents: [] };
  let parent = NO_PARENT;
  for (;;) {
    columns.kinds.push(cursor.nodeType);
    columns.roles.push(cursor.currentFieldName ?? null);
    columns.starts.push(cursor.startIndex);
    columns.ends.push(cursor.endIndex);
    columns.parents.push(parent);
    if (cursor.gotoFirstChild()) {
      parent = columns.parents.length - 1;
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return columns;
      parent = columns.parents[parent] ?? NO_PARENT;
    }
  }
}
