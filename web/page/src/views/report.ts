// A whole report: the verdict of each version, and all about the one that is chosen.
import type { Checker } from "../checker";
import { button, type Child, element, linkToGitHub, markdown, section } from "../dom";
import type { ModReport, Report, RevisionReport } from "../report";
import { blockedView } from "./blocked";
import { downloadView } from "./download";
import { findingsView } from "./findings";
import { mendingView } from "./mending";
import { notCheckedView, verdictView } from "./notices";
import { decksView, forgetPictures } from "./pictures";

/** The two functions get the title of the version that is shown. */
export interface Actions {
  checker: Checker;
  checkAgain(title: string): unknown;
  readTheRest(title: string): unknown;
}

export function reportView(report: Report, actions: Actions, firstShown?: string): HTMLElement {
  const { versions, blocked, nextPublish, workflowUrl } = report;
  const panel = element("div", { class: "version" });
  const switches = new Map(versions.map((version) => [version, switchView(version)]));
  let shownTitle = "";

  function show(version: RevisionReport): void {
    shownTitle = version.title;
    for (const [other, view] of switches) view.setAttribute("aria-pressed", String(other === version));
    panel.replaceChildren(versionView(version, nextPublish, actions));
  }

  forgetPictures();
  for (const [version, view] of switches) view.onclick = show.bind(null, version);
  const first = versions.find(({ title }) => title === firstShown) ?? versions[report.opensAt];
  if (first) show(first);
  const origin = versions.length === 1 && element("p", { class: "quiet" }, first?.origin);
  return element(
    "article",
    { class: "report" },
    element(
      "div",
      { class: "row title" },
      element("div", {}, element("h2", { tabindex: "-1" }, report.title), origin),
      report.query && shareButton(),
      button("Check again", () => actions.checkAgain(shownTitle), { class: "primary" }),
    ),
    versions.length > 1 && element("div", { class: "switches" }, ...switches.values()),
    ...report.notes.map((note) => element("p", { class: "notice unsure" }, note)),
    blocked && blockedView(actions.checker, blocked),
    panel,
    workflowUrl && workflowView(workflowUrl),
  );
}

function switchView({ title, origin, verdict }: RevisionReport): HTMLElement {
  return element(
    "button",
    { type: "button", class: `switch ${verdict.tone}` },
    element("span", {}, element("strong", {}, title), " ", element("span", { class: "quiet" }, origin)),
    " ",
    element("span", { class: "headline" }, verdict.headline),
  );
}

function shareButton(): HTMLElement {
  const made = button("Copy its link", () =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(location.href))
      .then(
        () => (made.textContent = "Link copied"),
        () => (made.textContent = "Copy it from the address bar"),
      ),
  );
  return made;
}

function versionView(version: RevisionReport, nextPublish: string | null, actions: Actions): HTMLElement {
  const { title, verdict, mods, notChecked } = version;
  const changes = nextPublish && section("The next publish", element("div", { class: "card" }, markdown(nextPublish)));
  const namedView = (mod: ModReport) =>
    element("div", { class: "mod" }, element("h2", {}, mod.name), verdictView(mod.verdict), ...partsOf(mod, actions));
  const [onlyMod, another] = mods;
  return element(
    "div",
    {},
    verdictView(verdict),
    notChecked && notCheckedView(notChecked, () => actions.readTheRest(title)),
    ...(onlyMod && !another ? partsOf(onlyMod, actions, changes) : [changes, ...mods.map(namedView)]),
  );
}

function partsOf(mod: ModReport, { checker }: Actions, afterFindings?: Child): Child[] {
  const { findings, choices, decks, download } = mod;
  return [
    findings.groups.length + findings.hints.length > 0 && section("Findings", findingsView(checker, findings)),
    afterFindings,
    choices.length > 0 && mendingView(checker, mod),
    decks.length > 0 && decksView(checker, decks),
    download && downloadView(download),
  ];
}

function workflowView(url: string): HTMLElement {
  return section(
    "Check every change",
    element(
      "div",
      { class: "card" },
      element("p", {}, "GitHub can run this check after each change to your mod. It takes one new file."),
      linkToGitHub(url, "Open that file on GitHub, filled in"),
    ),
  );
}
