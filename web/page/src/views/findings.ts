// Findings, in the groups and the order that Python gives.
import type { Checker } from "../checker";
import { type Child, element, fold, linkToGitHub, markdown } from "../dom";
import type { Finding, Findings, Group } from "../report";
import { pictureView } from "./pictures";

export function findingsView(checker: Checker, findings: Findings): HTMLElement {
  const { groups, hints, hintsTitle, leftOut, explanations } = findings;
  const groupView = ({ title, findings: members }: Group) =>
    element(
      "div",
      { class: "card group" },
      element("h4", {}, title),
      element("ul", {}, ...members.map((one) => findingView(checker, one, explanations[one.code] ?? ""))),
    );
  return element(
    "div",
    { class: "findings" },
    ...groups.map(groupView),
    hints.length > 0 &&
      element("details", { class: "hints" }, element("summary", {}, hintsTitle), ...hints.map(groupView)),
    leftOut && element("p", { class: "quiet" }, leftOut),
  );
}

function findingView(checker: Checker, finding: Finding, explanation: string): HTMLElement {
  const { code, severity, place, url, isRepeat } = finding;
  const where = element("span", { class: "place" }, url ? linkToGitHub(url, place) : place);
  const body = isRepeat
    ? [element("p", { class: "where quiet" }, "The same in ", where)]
    : [
        ...harmAndRemedy(checker, finding),
        element("p", { class: "where quiet" }, where),
        fold(`Explain ${code}`, () => [markdown(explanation)], { class: "explanation" }),
      ];
  return element(
    "li",
    { class: `finding ${severity}`, "data-code": code },
    element("span", { class: "severity" }, severity),
    element("div", { class: "body" }, ...body),
  );
}

function harmAndRemedy(checker: Checker, { message, picture, fix, fixPicture }: Finding): Child[] {
  const title = element("p", {}, element("strong", {}, "Possible fix: "), fix);
  return [
    element("p", { class: "message" }, message),
    picture && pictureView(checker, picture),
    fix && element("div", { class: "fix" }, title, fixPicture && pictureView(checker, fixPicture)),
  ];
}
