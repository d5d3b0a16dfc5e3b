// Names that package.json or the server uses too.

export const LANGUAGE = "diceytable-json";
export const SERVER_PATH_SETTING = "diceytable.server.path";
export const MANIFEST = "diceytable.mod.json";
export const LEGACY_MANIFEST = "gametable.mod.json";
export const SETTINGS_FILE = ".diceytable-ls.toml";
export const BUILT_IN_SERVER = "The built-in server";
export const RESTART_COMMAND = "diceytable.restartServer";
export const SHOW_LOG_COMMAND = "diceytable.showLog";
