// Names that package.json or the server uses too.

export const LANGUAGE = "diceytable-json";
export const PROGRAM = "diceytable-ls";
export const SERVER_PATH_SETTING = "diceytable.server.path";
export const MANIFEST = "diceytable.mod.json";
export const SETTINGS_FILE = ".diceytable-ls.toml";
