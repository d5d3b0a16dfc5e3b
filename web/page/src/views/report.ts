// A whole report: the verdict of each version, and all about the one that is chosen.
import { button, type Child, element, linkToGitHub, markdown, section } from "../dom";
import type { ModReport, Report, RevisionReport } from "../report";
import { downloadView } from "./download";
import { mendingView } from "./mending";
import { notCheckedView, verdictView } from "./notices";
import { decksView } from "./pictures";

export function reportView(report: Report, checkAgain: () => unknown, readTheRest: () => unknown): HTMLElement {
  const { verdict, versions, advice, note, nextPublish, workflowUrl } = report;
  const panel = element("div", { class: "version" });
  const switches = versions.map((version) => {
    const made = switchView(version);
    // The view is kept, with its ticks and its open folds.
    const view = versionView(version, nextPublish, readTheRest);
    made.onclick = () => {
      for (const other of switches) other.setAttribute("aria-pressed", String(other === made));
      panel.replaceChildren(view);
      if (version.query) history.replaceState(null, "", version.query);
    };
    return made;
  });
  switches[report.opensAt]?.click();
  const [first, second] = versions;
  const origin = !second && element("p", { class: "quiet" }, first?.origin);
  return element(
    "article",
    { class: "report" },
    element(
      "div",
      { class: "row title" },
      element("div", {}, element("h2", { tabindex: "-1" }, report.title), origin),
      first?.query && shareButton(),
      button("Check again", checkAgain, { class: "primary" }),
    ),
    verdictView(verdict, advice),
    note && element("p", { class: "notice unsure" }, note),
    second && element("div", { class: "switches" }, ...switches),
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

/** Its label goes back once the focus has left it, since the address may then change. */
function shareButton(): HTMLElement {
  const made = button("Copy its link", async () => {
    made.textContent = "Copy it from the address bar";
    await navigator.clipboard.writeText(location.href);
    made.textContent = "Link copied";
  });
  made.onblur = () => (made.textContent = "Copy its link");
  return made;
}

function versionView(version: RevisionReport, nextPublish: string | null, read: () => unknown): HTMLElement {
  const { mods, notChecked } = version;
  const changes = nextPublish && section("The next publish", element("div", { class: "card" }, markdown(nextPublish)));
  const namedView = (mod: ModReport) =>
    element("div", { class: "mod" }, element("h2", {}, mod.name), verdictView(mod.verdict), ...partsOf(mod));
  const [onlyMod, another] = mods;
  const parts = onlyMod && !another ? partsOf(onlyMod, changes) : [changes, ...mods.map(namedView)];
  return element("div", {}, notChecked && notCheckedView(notChecked, read), ...parts);
}

function partsOf(mod: ModReport, afterFindings?: Child): Child[] {
  const { findings, decks, download } = mod;
  const figures = [decks.length > 0 && decksView(decks), download && downloadView(download)];
  return [findings.groups.length + findings.hints.length > 0 && mendingView(mod), afterFindings, ...figures];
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
