// Findings, in the groups and the order that Python gives, each with its fixes.
import { type Child, element, fold, linkToGitHub, markdown } from "../dom";
import type { Choice, Finding, Findings, Group, ShownWayBack } from "../report";
import { newFilesView } from "./newFiles";
import { pictureView } from "./pictures";

let groupsOfFixes = 0;

export function findingsView({ groups, hints, leftOut }: Findings): HTMLElement {
  const count = hints.flatMap(({ findings }) => findings).length;
  const folded = fold(count === 1 ? "1 hint" : `${String(count)} hints`, { class: "hints" }, ...hints.map(groupView));
  const rest = leftOut && element("p", { class: "quiet" }, leftOut);
  return element("div", { class: "findings" }, ...groups.map(groupView), count > 0 && folded, rest);
}

function groupView({ title, findings }: Group): HTMLElement {
  const list = element("ul", {}, ...findings.map(findingView));
  return element("div", { class: "card group" }, element("h4", {}, title), list);
}

function findingView(finding: Finding): HTMLElement {
  const { code, severity, message, place, url, picture, fixes, wayBack, explanation, repeat } = finding;
  const link = element("span", { class: "place" }, url ? linkToGitHub(url, place) : place);
  const where = element("p", { class: "where quiet" }, repeat && `${repeat} `, link);
  const whole = () => [
    element("p", { class: "message" }, message),
    picture && pictureView(picture),
    wayBack ? wayBackView(wayBack) : fixesView(fixes),
    where,
    fold(`Explain ${code}`, { class: "explanation" }, markdown(explanation)),
  ];
  return element(
    "li",
    { class: `finding ${severity}`, "data-code": code },
    element("span", { class: "severity" }, severity),
    element("div", { class: "body" }, ...(repeat ? [where] : whole())),
  );
}

/** It is folded while the publish can still be merged. */
function wayBackView({ isBlocked, text, files }: ShownWayBack): HTMLElement {
  const attributes = { class: "way-back", ...(isBlocked ? { open: "" } : {}) };
  return fold("The way back", attributes, markdown(text), newFilesView(files));
}

/** A tick for a lone fix, and a choice of one among several. The form around them has the identities as its values. */
function fixesView(fixes: Choice[]): Child {
  const [first, second] = fixes;
  const kind = { type: second ? "radio" : "checkbox", name: `fix-${String(++groupsOfFixes)}` };
  const option = (title: string, state: { value: string; checked: boolean; disabled?: boolean }) =>
    element("label", { class: "choice" }, Object.assign(element("input", kind), state), title);
  const options = fixes.flatMap(({ title, identities, isSafe, picture }) => [
    option(title, { value: JSON.stringify(identities), checked: isSafe, disabled: !identities.length }),
    picture && pictureView(picture),
  ]);
  const none = second && option("None of these", { value: "[]", checked: !fixes.some(({ isSafe }) => isSafe) });
  const legend = element("legend", {}, second ? "Possible fixes" : "Possible fix");
  return first && element("fieldset", { class: "fix" }, legend, ...options, none);
}
