// The notice that the draft cannot be published, with the files that clear the way.
import { ask } from "../checker";
import { button, element, markdown } from "../dom";
import { asFailure } from "../failure";
import type { WayBackFiles } from "../report";
import { newFilesView } from "./newFiles";
import { failureView } from "./notices";

export function blockedView(message: string): HTMLElement {
  const result = element("div", { "aria-live": "polite" });

  async function showFiles(): Promise<void> {
    result.replaceChildren("Reading them…");
    try {
      const { notes, files } = await ask<WayBackFiles>({ name: "way_back_files", values: [] });
      result.replaceChildren(...notes.map((note) => element("p", {}, note)), newFilesView(files));
    } catch (error) {
      result.replaceChildren(failureView(asFailure(error)));
    }
  }

  const offer = button("Get the platform editor’s version", showFiles);
  return element("div", { class: "notice warning blocked" }, markdown(message), offer, result);
}
