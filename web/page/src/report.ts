// What Python gives the page to draw. diceytable_ls/page/shapes.py defines it, and says what each field means.

export interface Verdict {
  tone: "error" | "warning" | "unsure" | "clean";
  headline: string;
  detail: string;
}

export interface Picture {
  key: string;
  contentType: string;
  path: string;
  size: string;
  loadsAtOnce: boolean;
}

export interface Finding {
  code: string;
  severity: string;
  message: string;
  place: string;
  url: string | null;
  picture: Picture | null;
  fixes: Choice[];
  wayBack: ShownWayBack | null;
  explanation: string;
  repeat: string | null;
}

export interface Group {
  title: string;
  findings: Finding[];
}

export interface Findings {
  groups: Group[];
  hints: Group[];
  leftOut: string | null;
}

export interface Choice {
  identities: string[];
  title: string;
  isSafe: boolean;
  picture: Picture | null;
}

export interface Sheet {
  caption: string;
  columns: number;
  rows: number;
  picture: Picture | null;
}

export interface Deck {
  title: string;
  sheets: Sheet[];
}

export interface Bar {
  label: string;
  amount: string;
  used: number;
  unused: number;
}

export interface Download {
  summary: string;
  bars: Bar[];
}

export interface NewFile {
  key: string;
  name: string;
  path: string;
  whereTo: string;
  uploadUrl: string | null;
}

export interface ModReport {
  key: number;
  name: string;
  verdict: Verdict;
  findings: Findings;
  risk: string | null;
  decks: Deck[];
  download: Download | null;
}

export interface NotChecked {
  summary: string;
  items: string[];
  hasFailed: boolean;
  offer: string | null;
}

export interface RevisionReport {
  title: string;
  origin: string;
  query: string | null;
  verdict: Verdict;
  mods: ModReport[];
  notChecked: NotChecked | null;
}

export interface ShownWayBack {
  isBlocked: boolean;
  text: string;
  files: NewFile[];
}

export interface Report {
  title: string;
  verdict: Verdict;
  versions: RevisionReport[];
  opensAt: number;
  advice: string | null;
  note: string | null;
  nextPublish: string | null;
  workflowUrl: string | null;
}

export interface Mended {
  verdict: Verdict;
  notes: string[];
  danger: string | null;
  files: NewFile[];
  findings: Findings;
}
