// Every download of the page. They are made here and not in the worker, which the page's policy would not reach.
import type { Reply, Request } from "diceytable-runtime/pageMessages";

const PATIENCE_MS = 20_000;
const AT_ONCE = 12;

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
    const chunks: Uint8Array[] = [];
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
    const body = joined(chunks, length).subarray(0, limit);
    return { status: response.status, headers: Object.fromEntries(response.headers), body };
  } catch {
    return noReply();
  } finally {
    clearTimeout(timer);
  }
}

/** Once one gets no reply, those that have not begun are given up, so that a dead line is not waited for many times. */
export async function downloadAll(requests: Request[], onDone: (count: number) => void): Promise<Reply[]> {
  const replies = requests.map(noReply);
  const waiting = [...requests.entries()];
  let done = 0;

  async function work(): Promise<void> {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [position, request] = next;
      // GitHub lets a browser keep a branch's commit for a minute, which would hide a new one from "Check again".
      const reply = await download(request, "no-store");
      if (!reply.status) waiting.length = 0;
      replies[position] = reply;
      onDone(++done);
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return replies;
}

function joined(chunks: Uint8Array[], length: number): Uint8Array {
  const whole = new Uint8Array(length);
  let position = 0;
  for (const chunk of chunks) {
    whole.set(chunk, position);
    position += chunk.length;
  }
  return whole;
}
