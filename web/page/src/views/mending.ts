// A mod's findings as a form for choosing fixes, and what comes of those: the changed files, and what remains.
import { ask } from "../checker";
import { button, element, section } from "../dom";
import { asFailure } from "../failure";
import type { Mended, ModReport } from "../report";
import { findingsView } from "./findings";
import { newFilesView } from "./newFiles";
import { failureView, verdictView } from "./notices";

export function mendingView({ key, findings, risk }: ModReport): HTMLElement {
  const list = findingsView(findings);
  const hasFixes = list.querySelector("input") !== null;
  const hint = element("p", { class: "quiet" }, "The fixes that you tick can be tried on a copy, further down.");
  const form = element("form", {}, section("Findings", hasFixes && hint, list));
  const result = element("div", { class: "mended" });
  form.onchange = () => {
    result.replaceChildren();
  };
  // The Enter key on a tick would otherwise load the page anew.
  form.onsubmit = () => false;

  async function apply(): Promise<void> {
    const chosen = [...new FormData(form).values()].map((value): unknown => JSON.parse(value as string));
    const status = element("p", { role: "status", class: "quiet" }, "Applying the fixes…");
    result.replaceChildren(status);
    const view = await ask<Mended>({ name: "mend", values: [key, chosen] }).then(mendedView, (error: unknown) =>
      failureView(asFailure(error)),
    );
    // If a tick has changed meanwhile, the status is gone, and nothing is shown.
    status.replaceWith(view);
    view.querySelector<HTMLElement>("[tabindex='-1']")?.focus();
  }

  const card = element(
    "div",
    { class: "card mending" },
    risk && element("p", { class: "notice warning risk" }, risk),
    button("Apply the chosen fixes", apply, { class: "primary" }),
    result,
  );
  if (hasFixes) form.append(section("Fixes", card));
  return form;
}

function mendedView({ verdict, notes, danger, files, findings }: Mended): HTMLElement {
  return element(
    "div",
    {},
    element("h4", { tabindex: "-1" }, "The changed files"),
    ...notes.map((note) => element("p", {}, note)),
    danger && element("p", { class: "notice error danger" }, danger),
    newFilesView(files),
    element("h4", {}, "What would remain"),
    verdictView(verdict),
    findingsView(findings),
  );
}
