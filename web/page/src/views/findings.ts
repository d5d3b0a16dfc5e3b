// Findings, in the groups and the order that Python gives, each with its fixes.
import { type Child, element, fold, linkToGitHub, markdown } from "../dom";
import type { Choice, Finding, Findings, Group } from "../report";
import { pictureView } from "./pictures";

let groupsOfFixes = 0;

export function findingsView({ groups, hints, hintsTitle, leftOut, explanations }: Findings): HTMLElement {
  function groupView({ title, findings }: Group): HTMLElement {
    const items = findings.map((finding) => findingView(finding, explanations[finding.code] ?? ""));
    return element("div", { class: "card group" }, element("h4", {}, title), element("ul", {}, ...items));
  }
  const folded = element("details", { class: "hints" }, element("summary", {}, hintsTitle), ...hints.map(groupView));
  const rest = leftOut && element("p", { class: "quiet" }, leftOut);
  return element("div", { class: "findings" }, ...groups.map(groupView), hints.length > 0 && folded, rest);
}

function findingView(finding: Finding, explanation: string): HTMLElement {
  const { code, severity, message, place, url, picture, fixes, repeat } = finding;
  const link = element("span", { class: "place" }, url ? linkToGitHub(url, place) : place);
  const where = element("p", { class: "where quiet" }, repeat && `${repeat} `, link);
  const explained = fold(`Explain ${code}`, () => [markdown(explanation)], { class: "explanation" });
  const said = element("p", { class: "message" }, message);
  const body = repeat ? [where] : [said, picture && pictureView(picture), fixesView(fixes), where, explained];
  return element(
    "li",
    { class: `finding ${severity}`, "data-code": code },
    element("span", { class: "severity" }, severity),
    element("div", { class: "body" }, ...body),
  );
}

/** A tick for a lone fix, and a choice of one among several. The form around them has the identities as its values. */
function fixesView(fixes: Choice[]): Child {
  const [first, second] = fixes;
  const kind = { type: second ? "radio" : "checkbox", name: `fix-${String(++groupsOfFixes)}` };
  const option = (title: string, state: { value: string; checked: boolean; disabled?: boolean }) =>
    element("label", { class: "choice" }, Object.assign(element("input", kind), state), title);
  const options = fixes.flatMap(({ title, identities, isSafe, picture, undoes }) => [
    option(title, { value: JSON.stringify(identities), checked: isSafe, disabled: !identities.length }),
    picture && pictureView(picture),
    ...(undoes.length > 1 ? undoes.map((sentence) => element("p", { class: "quiet" }, sentence)) : []),
  ]);
  const none = second && option("None of these", { value: "[]", checked: !fixes.some(({ isSafe }) => isSafe) });
  const legend = element("legend", {}, second ? "Possible fixes" : "Possible fix");
  return first && element("fieldset", { class: "fix" }, legend, ...options, none);
}
