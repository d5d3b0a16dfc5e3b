// A hover shows no picture from a virtual file system, so a small copy is put into its text.
import { type Hover, type LogOutputChannel, MarkdownString, Uri, workspace } from "vscode";
import { messageOf } from "../trouble";

// The server's picture has a paragraph to itself, where no text of a mod can stand.
const PICTURE = /^!\[preview\]\(([^|)]+)/m;
const LARGEST_DOWNLOAD = 8_000_000;
// VS Code cuts a hover off at 100,000 characters.
const LONGEST_SIDE = 256;

export async function embedPictures(hover: Hover, log: LogOutputChannel): Promise<void> {
  for (const content of hover.contents.filter((one) => one instanceof MarkdownString)) {
    const target = PICTURE.exec(content.value)?.[1];
    if (!target) continue;
    try {
      content.value = content.value.replace(`](${target}`, `](${await smallCopyOf(Uri.parse(target))}`);
    } catch (error) {
      log.info(`No preview of ${target}: ${messageOf(error)}`);
      content.value = content.value.replace(/^!\[preview\].*/m, "");
    }
  }
}

/** Gives a small copy of the picture, as a data: URI. */
async function smallCopyOf(picture: Uri): Promise<string> {
  if ((await workspace.fs.stat(picture)).size > LARGEST_DOWNLOAD) throw new Error("It is too large to download.");
  const original = await createImageBitmap(new Blob([new Uint8Array(await workspace.fs.readFile(picture))]));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(original.width, original.height));
  const canvas = new OffscreenCanvas(Math.ceil(original.width * scale), Math.ceil(original.height * scale));
  canvas.getContext("2d")?.drawImage(original, 0, 0, canvas.width, canvas.height);
  return new FileReaderSync().readAsDataURL(await canvas.convertToBlob({ type: "image/webp", quality: 0.8 }));
}
