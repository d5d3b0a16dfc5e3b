// The web page: the ways in, and one check at a time. Python makes the report, and views/ draws it.
import type { Command, PickedFile } from "diceytable-runtime/pageMessages";
import { Checker, isBrowserRecentEnough } from "./checker";
import { byId } from "./dom";
import { asFailure, browserTooOld } from "./failure";
import { ownFile } from "./ownFiles";
import { droppedIn, pickedIn } from "./picking";
import type { Report } from "./report";
import { failureView } from "./views/notices";
import { reportView } from "./views/report";

/** What is checked. */
interface Input {
  command(): Command | Promise<Command>;
  /** What "Check again" and "Try again" do, where giving the same command again would not see any change. */
  again?: () => void;
}

const READ_THE_REST: Command = { name: "read_the_rest", values: [] };

const link = byId("link", HTMLInputElement);
const outcome = byId("outcome", HTMLElement);
const progress = byId("progress", HTMLElement);
const activity = byId("activity", HTMLElement);
let checker: Checker;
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

function setAddress(query: string | null): void {
  history.replaceState(null, "", query ?? location.pathname);
}

/** `shown` is the title of the version to open at. A `command` is given in place of the input's. */
async function check(input: Input, shown?: string, command?: Command): Promise<void> {
  running.abort();
  const { signal } = (running = new AbortController());
  if (checker.isBroken) checker = new Checker();
  document.body.classList.add("has-started");
  outcome.replaceChildren();
  showProgress("Loading the checker…");
  const onProgress: typeof showProgress = (text, share) => {
    if (!signal.aborted) showProgress(text, share);
  };
  const checkAgain = input.again ?? ((title?: string) => check(input, title));
  try {
    const report = await checker.ask<Report>(command ?? (await input.command()), onProgress, signal);
    if (signal.aborted) return;
    setAddress(report.query);
    const readTheRest = (title: string) => check(input, title, READ_THE_REST);
    show(reportView(report, { checker, checkAgain, readTheRest }, shown));
  } catch (error) {
    if (!signal.aborted) show(failureView(asFailure(error), () => checkAgain(shown)));
  }
}

function checkLink(typed: string, ref: string | null = null): Promise<void> {
  // Should the check fail, a reload then tries this link, and not the one before.
  setAddress(`?${String(new URLSearchParams({ repo: typed, ...(ref ? { ref } : {}) }))}`);
  return check({ command: () => ({ name: "check_link", values: [typed, ref] }) });
}

function checkFiles(list: () => PickedFile[] | Promise<PickedFile[]>, again?: () => void): Promise<void> {
  link.value = "";
  setAddress(null);
  return check({ command: async () => ({ name: "check_files", values: [], files: await list() }), again });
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
  // Python loads while the author looks for the link.
  checker = new Checker();
  byId("link-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    return checkLink(link.value);
  };
  byId("example", HTMLElement).onclick = () => checkFiles(exampleFiles);
  listenForPicks();
  listenForDrops();
  const query = new URLSearchParams(location.search);
  link.value = query.get("repo") ?? "";
  if (link.value) void checkLink(link.value, query.get("ref"));
}

if (isBrowserRecentEnough()) start();
else show(failureView(browserTooOld()));
