// The JavaScript half of diceytable_ls/script/web_binding.py: tree-sitter for a Python that cannot load it.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- Its ES module needs import.meta, which a bundle lacks.
import treeSitter = require("web-tree-sitter");

interface Place extends treeSitter.Point {
  offset: number;
}

/** An earlier tree, where the change since then starts, and where it ends in the old and in the new text. */
type Change = [earlier: treeSitter.Tree, start: Place, oldEnd: Place, newEnd: Place];

/** Takes the bytes of web-tree-sitter.wasm and tree-sitter-javascript.wasm, so it reads and fetches nothing. */
export async function loadScriptParser(runtime: Uint8Array, grammar: Uint8Array) {
  // Without locateFile the loader works out its own URL, which a bundle does not have.
  await treeSitter.Parser.init({ wasmBinary: runtime, locateFile: (name: string) => name });
  const language = await treeSitter.Language.load(grammar);
  const parser = new treeSitter.Parser().setLanguage(language);
  const queries: Partial<Record<string, treeSitter.Query>> = {};

  return {
    place: (offset: number, row: number, column: number): Place => ({ offset, row, column }),

    /** `read` gives the piece of the text at an offset. The caller deletes the tree. */
    parse(read: (offset: number) => string, ...change: Change | []): treeSitter.Tree | null {
      const earlier = change.length ? edited(...change) : null;
      try {
        return parser.parse((offset) => read(offset), earlier);
      } finally {
        earlier?.delete();
      }
    },

    captures: (tree: treeSitter.Tree, query: string) =>
      (queries[query] ??= new treeSitter.Query(language, query)).captures(tree.rootNode),
  };
}

/** Gives a copy of the earlier tree that knows of the change. The earlier one may still be asked about. */
function edited(...[earlier, start, oldEnd, newEnd]: Change): treeSitter.Tree {
  const tree = earlier.copy();
  const offsets = { startIndex: start.offset, oldEndIndex: oldEnd.offset, newEndIndex: newEnd.offset };
  tree.edit(new treeSitter.Edit({ ...offsets, startPosition: start, oldEndPosition: oldEnd, newEndPosition: newEnd }));
  return tree;
}
