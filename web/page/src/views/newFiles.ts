// Files to download, each with where it goes.
import { blobOf, button, element, linkToGitHub } from "../dom";
import type { NewFile } from "../report";

// A browser needs the address until the download has begun, and does not say when that is.
const ADDRESS_LIFE_MS = 60_000;

function save({ name, base64 }: NewFile): void {
  const address = URL.createObjectURL(blobOf(base64, "application/octet-stream"));
  element("a", { href: address, download: name }).click();
  setTimeout(URL.revokeObjectURL.bind(URL, address), ADDRESS_LIFE_MS);
}

export function newFilesView(files: NewFile[]): HTMLElement {
  const fileView = (file: NewFile) =>
    element(
      "li",
      { "data-path": file.path },
      button(`Download ${file.name}`, save.bind(null, file)),
      element("p", {}, file.whereTo, " ", file.uploadUrl && linkToGitHub(file.uploadUrl, "Upload it on GitHub")),
    );
  return element("ul", { class: "new-files" }, ...files.map(fileView));
}
