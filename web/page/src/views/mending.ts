// Choosing fixes, and what comes of them: the changed files, and the findings that remain.
import type { Checker } from "../checker";
import { button, element, section } from "../dom";
import { asFailure } from "../failure";
import type { Choice, Mended, ModReport } from "../report";
import { findingsView } from "./findings";
import { newFilesView } from "./newFiles";
import { failureView, verdictView } from "./notices";

export function mendingView(checker: Checker, { key, choices, risk }: ModReport): HTMLElement {
  const chosen = new Set(choices.filter((choice) => choice.isSafe));
  const result = element("div", { class: "mended" });
  const status = element("p", { role: "status", class: "quiet" });
  // Counts the changes of mind, so that a result is shown only for what is still ticked.
  let version = 0;

  function choiceView(choice: Choice): HTMLElement {
    const box = element("input", { type: "checkbox" });
    box.checked = chosen.has(choice);
    box.onchange = () => {
      if (box.checked) chosen.add(choice);
      else chosen.delete(choice);
      version++;
      status.textContent = "";
      result.replaceChildren();
    };
    const note = element("span", { class: "quiet" }, choice.note);
    return element("label", { class: "choice" }, box, element("span", {}, choice.title, " ", note));
  }

  async function apply(): Promise<void> {
    const asked = ++version;
    const names = choices.filter((choice) => chosen.has(choice)).map(({ code, title }) => [code, title]);
    status.textContent = "Applying the fixes…";
    const view = await checker.ask<Mended>({ name: "mend", values: [key, names] }).then(
      (mended) => mendedView(checker, mended),
      (error: unknown) => failureView(asFailure(error)),
    );
    if (asked !== version) return;
    status.textContent = "";
    result.replaceChildren(view);
    view.querySelector<HTMLElement>("[tabindex='-1']")?.focus();
  }

  return section(
    "Fixes",
    element(
      "div",
      { class: "card mending" },
      risk && element("p", { class: "notice warning risk" }, risk),
      element("fieldset", {}, element("legend", {}, "Choose fixes to try on a copy"), ...choices.map(choiceView)),
      element("div", { class: "row" }, button("Apply the chosen fixes", apply, { class: "primary" }), status),
      result,
    ),
  );
}

function mendedView(checker: Checker, { verdict, notes, files, findings }: Mended): HTMLElement {
  return element(
    "div",
    {},
    element("h4", { tabindex: "-1" }, "The changed files"),
    ...notes.map((note) => element("p", {}, note)),
    newFilesView(files),
    element("h4", {}, "What would remain"),
    verdictView(verdict),
    findingsView(checker, findings),
  );
}
