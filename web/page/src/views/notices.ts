// Verdicts, failures, and what was not checked.
import { button, element, fold } from "../dom";
import type { Failure } from "../failure";
import type { NotChecked, Verdict } from "../report";

export function verdictView({ tone, headline, detail }: Verdict, advice?: string | null): HTMLElement {
  return element(
    "div",
    { class: `verdict ${tone}`, "data-verdict": tone },
    element("p", { class: "headline" }, headline),
    element("p", {}, detail, " ", advice && element("strong", {}, advice)),
  );
}

export function failureView({ message, advice, details }: Failure, tryAgain?: () => unknown): HTMLElement {
  return element(
    "div",
    { class: "notice error", role: "alert" },
    element("p", { class: "headline", tabindex: "-1" }, message),
    element("p", {}, advice),
    details && fold("Details", {}, element("pre", {}, details)),
    tryAgain && button("Try again", tryAgain),
  );
}

export function notCheckedView({ summary, items, hasFailed, offer }: NotChecked, read: () => unknown): HTMLElement {
  const list = element("ul", {}, ...items.map((item) => element("li", {}, item)));
  return element(
    "div",
    { class: "notice unsure not-checked", ...(hasFailed ? { role: "alert" } : {}) },
    element("p", {}, summary),
    fold("What was not checked", {}, list),
    offer && button(offer, read),
  );
}
