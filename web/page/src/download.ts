// Every download of the page. They are made here and not in the worker, which the page's policy would not reach.
import type { Reply, Request } from "diceytable-runtime/pageMessages";

const PATIENCE_MS = 20_000;
const AT_ONCE = 12;
/** No reply, or one of GitHub's limits. Going on would wait for a dead line again, or risk a ban. */
const STATUSES_TO_STOP_AT = [0, 403, 429];
/** The addresses that have brought an error, which the browser may have kept. */
const failed = new Set<string>();

function noReply(): Reply {
  return { status: 0, headers: {}, body: new Uint8Array() };
}

/** For those who want to see a download while it runs. */
export interface Watcher {
  onResponse?: (response: Response) => void;
  onBytes?: (count: number) => void;
}

/** Never fails. A download that breaks off, or that is silent for too long, gives the status 0. */
export async function download(
  { url, headers, limit }: Request,
  cache: RequestCache,
  { onResponse, onBytes }: Watcher = {},
): Promise<Reply> {
  const controller = new AbortController();
  const abort = controller.abort.bind(controller, undefined);
  let timer = setTimeout(abort, PATIENCE_MS);
  try {
    const response = await fetch(url, { headers, cache, signal: controller.signal });
    onResponse?.(response);
    const reader = response.body?.getReader();
    const chunks: BlobPart[] = [];
    let length = 0;
    while (reader) {
      const { value: chunk } = await reader.read();
      if (!chunk) break;
      clearTimeout(timer);
      timer = setTimeout(abort, PATIENCE_MS);
      chunks.push(chunk);
      length += chunk.length;
      onBytes?.(chunk.length);
      // A server may answer a request for a part of a file with all of it.
      if (length > limit) {
        abort();
        break;
      }
    }
    const body = new Uint8Array(await new Blob(chunks).slice(0, Math.min(length, limit)).arrayBuffer());
    return { status: response.status, headers: Object.fromEntries(response.headers), body };
  } catch {
    return noReply();
  } finally {
    clearTimeout(timer);
  }
}

/** The downloads that have not begun when one ends with a status to stop at get no reply. */
export async function downloadAll(requests: Request[], onDone: (count: number) => void): Promise<Reply[]> {
  const replies = requests.map(noReply);
  const waiting = [...requests.entries()];
  let done = 0;

  async function work(): Promise<void> {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [position, request] = next;
      // What is asked for by a commit's hash never changes. A kept list of branches would hide a new commit.
      const mayBeKept = /[0-9a-f]{40}/.test(request.url) && !failed.delete(request.url);
      const reply = await download(request, mayBeKept ? "default" : "reload");
      if (reply.status >= 400) failed.add(request.url);
      if (STATUSES_TO_STOP_AT.includes(reply.status)) waiting.length = 0;
      replies[position] = reply;
      onDone(++done);
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return replies;
}
