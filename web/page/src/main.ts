// The web page: the ways in, and one check at a time, of what the address names.
// Python makes the report, and views/ draws it.
import type { Command, PickedFile } from "diceytable-runtime/pageMessages";
import { ask, type OnProgress, startChecker } from "./checker";
import { byId } from "./dom";
import { asFailure, browserTooOld } from "./failure";
import { ownFile } from "./ownFiles";
import { droppedIn, pickedIn } from "./picking";
import type { Report } from "./report";
import { failureView } from "./views/notices";
import { reportView } from "./views/report";

/** A ZIP or a folder. No address can name it, so its entry in the browser's history holds its key in `picks`. */
interface Picked {
  list(): PickedFile[] | Promise<PickedFile[]>;
  /** What "Check again" and "Try again" do, where listing the files again would not see any change. */
  again?: () => void;
}

const picks = new Map<unknown, Picked>();
const link = byId("link", HTMLInputElement);
const outcome = byId("outcome", HTMLElement);
const progress = byId("progress", HTMLElement);
const activity = byId("activity", HTMLElement);
let running = new AbortController();

function showProgress(text: string, share?: number): void {
  progress.hidden = false;
  if (activity.textContent !== text) activity.textContent = text;
  const bar = progress.querySelector("progress");
  if (share === undefined) bar?.removeAttribute("value");
  else bar?.setAttribute("value", String(share));
}

function show(view: HTMLElement): void {
  progress.hidden = true;
  outcome.replaceChildren(view);
  // So that a screen reader and the Tab key go on from the result.
  view.querySelector<HTMLElement>("[tabindex='-1']")?.focus();
}

/** Shows what the address names. `readsAll` lifts the limit on what is downloaded of a repository. */
async function check(readsAll = false): Promise<void> {
  running.abort();
  const { signal } = (running = new AbortController());
  // On an empty page, Python loads while the author looks for the link.
  startChecker();
  const query = new URLSearchParams(location.search);
  const pick = picks.get(history.state);
  link.value = query.get("repo") ?? "";
  outcome.replaceChildren();
  progress.hidden = true;
  if (!document.body.classList.toggle("has-started", Boolean(pick ?? link.value))) return;

  showProgress("Loading the checker…");
  const onProgress: OnProgress = (text, share) => {
    if (!signal.aborted) showProgress(text, share);
  };
  const checkAgain = pick?.again ?? (() => check());
  try {
    const command: Command = pick
      ? { name: "check_files", values: [], files: await pick.list() }
      : { name: "check_link", values: [link.value, query.get("ref"), readsAll] };
    const report = await ask<Report>(command, onProgress, signal);
    if (!signal.aborted) show(reportView(report, checkAgain, () => check(true)));
  } catch (error) {
    if (!signal.aborted) show(failureView(asFailure(error), checkAgain));
  }
}

function checkLink(typed: string): Promise<void> {
  const isShown = typed === new URLSearchParams(location.search).get("repo");
  if (!isShown) history.pushState(null, "", `?${String(new URLSearchParams({ repo: typed }))}`);
  return check();
}

function checkFiles(list: Picked["list"], again?: () => void): Promise<void> {
  history.pushState(Date.now(), "", location.pathname);
  picks.set(history.state, { list, again });
  return check();
}

async function exampleFiles(): Promise<PickedFile[]> {
  return [{ path: "example.zip", file: new Blob([await ownFile("example.zip")]) }];
}

function listenForPicks(): void {
  for (const id of ["zip", "folder"]) {
    const input = byId(id, HTMLInputElement);
    const pick = input.click.bind(input);
    byId(`pick-${id}`, HTMLElement).onclick = pick;
    input.onchange = () => {
      const files = pickedIn(input);
      // A browser hands over what is picked as it is at that moment.
      return checkFiles(() => files, pick);
    };
  }
}

function listenForDrops(): void {
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("is-dragging");
  };
  document.ondragleave = () => {
    document.body.classList.remove("is-dragging");
  };
  document.ondrop = async (event) => {
    document.body.classList.remove("is-dragging");
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    await checkFiles(droppedIn(event.dataTransfer));
  };
}

function start(): void {
  byId("link-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    return checkLink(link.value);
  };
  byId("example", HTMLElement).onclick = () => checkFiles(exampleFiles);
  listenForPicks();
  listenForDrops();
  window.onpopstate = () => check();
  void check();
}

if (typeof WebAssembly === "object" && typeof Worker === "function" && "reportError" in self) start();
else show(failureView(browserTooOld()));
