// What each player downloads, as a bar chart.
import { element, section } from "../dom";
import type { Bar, Download } from "../report";

export function downloadView({ summary, bars }: Download): HTMLElement {
  const longest = Math.max(1, ...bars.map(({ used, unused }) => used + unused));

  function part(kind: string, bytes: number): HTMLElement | null {
    const made = element("span", { class: kind });
    made.style.width = `${String((100 * bytes) / longest)}%`;
    return bytes ? made : null;
  }

  const barView = ({ label, amount, used, unused }: Bar) =>
    element(
      "li",
      {},
      element("span", {}, label),
      element("span", { class: "amount quiet" }, amount),
      element("span", { class: "bar" }, part("used", used), part("unused", unused)),
    );
  const legend = element("p", { class: "legend quiet" }, element("span", { class: "unused" }), "Unused");
  return section(
    "Download size",
    element(
      "div",
      { class: "card" },
      element("p", {}, summary),
      element("ul", { class: "chart" }, ...bars.map(barView)),
      bars.some(({ unused }) => unused) && legend,
    ),
  );
}
