// Files to download, each with where it goes.
import { attachment } from "../checker";
import { button, element, linkToGitHub } from "../dom";
import { asFailure } from "../failure";
import type { NewFile } from "../report";
import { failureView } from "./notices";

export function newFilesView(files: NewFile[]): HTMLElement {
  return element("ul", { class: "new-files" }, ...files.map(fileView));
}

function fileView({ key, name, path, whereTo, uploadUrl }: NewFile): HTMLElement {
  const where = element("p", {}, whereTo, " ", uploadUrl && linkToGitHub(uploadUrl, "Upload it on GitHub"));
  const view = element("li", { "data-path": path }, button(`Download ${name}`, save), where);

  async function save(): Promise<void> {
    view.querySelector("[role=alert]")?.remove();
    try {
      element("a", { href: await attachment(key, "application/octet-stream"), download: name }).click();
    } catch (error) {
      view.append(failureView(asFailure(error)));
    }
  }
  return view;
}
