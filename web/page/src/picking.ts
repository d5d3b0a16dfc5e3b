// The files that someone picks or drops. They are only listed here; the worker reads the few that it needs.
import type { PickedFile } from "diceytable-runtime/pageMessages";

export function pickedIn(input: HTMLInputElement): PickedFile[] {
  const files = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  // Otherwise picking the same one again would not count as a change.
  input.value = "";
  return files;
}

/** To call during the drop event. The function that it gives lists the files as they are then. */
export function droppedIn(transfer: DataTransfer): () => Promise<PickedFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const plain = [...transfer.files].map((file) => ({ path: file.name, file }));
  return async () => (entries.length ? (await Promise.all(entries.map(filesAt))).flat() : plain);
}

async function filesAt(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesAt))));
  }
}
