// The notice that the draft cannot be published, with the files that clear the way.
import type { Checker } from "../checker";
import { button, element } from "../dom";
import { asFailure } from "../failure";
import type { LastPublished } from "../report";
import { newFilesView } from "./newFiles";
import { failureView } from "./notices";

export function blockedView(checker: Checker, message: string): HTMLElement {
  const result = element("div", { "aria-live": "polite" });

  async function showFiles(): Promise<void> {
    result.replaceChildren("Reading them…");
    try {
      const { notes, files } = await checker.ask<LastPublished>({ name: "last_published", values: [] });
      result.replaceChildren(...notes.map((note) => element("p", {}, note)), newFilesView(files));
    } catch (error) {
      result.replaceChildren(failureView(asFailure(error)));
    }
  }

  const offer = button("Get the last published files", showFiles);
  return element("div", { class: "notice warning blocked" }, element("p", {}, message), offer, result);
}
