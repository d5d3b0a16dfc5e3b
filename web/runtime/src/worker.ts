// dist/worker.js: the server in a browser. It asks the extension for files, and waits for them between attempts.
import { startOfflinePython } from "./offlinePython";
import { call } from "./python";
import type { Answer, FromWorker, Question, Replacement, Start } from "./workerMessages";

/** As `Program` in diceytable_ls/bundled/browser.py. A string in reply is JSON: the questions that stopped it. */
interface Program {
  announce(method: string | undefined): void;
  receive(message: string): string | undefined;
  idle(): string | undefined;
  learn(answers: Answer[]): void;
  take_replacements(): Replacement[];
}

/** The server's messages, as JSON. They wait for its files to be written, since an edit may build on one. */
const outbox: string[] = [];

function tell(message: FromWorker): void {
  postMessage(message);
}

function nextMessage<Message>(): Promise<Message> {
  return new Promise((resolve) => {
    self.onmessage = ({ data }: MessageEvent<Message>) => {
      resolve(data);
    };
  });
}

async function startProgram({ runtime, schemes }: Start): Promise<Program> {
  const python = await startOfflinePython(runtime, (line) => {
    tell({ log: line });
  });
  const send = (message: string) => outbox.push(message);
  return call(python, "diceytable_ls.bundled.browser.Program", schemes, send) as Program;
}

async function serve(program: Program, protocol: MessagePort): Promise<never> {
  const inbox: { method?: string }[] = [];
  let wake: (() => void) | undefined;
  protocol.onmessage = ({ data }: MessageEvent<object>) => {
    inbox.push(data);
    wake?.();
  };

  async function untilDone(attempt: () => string | undefined): Promise<void> {
    for (let questions = attempt(); questions; questions = attempt()) {
      tell({ questions: JSON.parse(questions) as Question[] });
      program.learn(await nextMessage());
    }
    const replacements = program.take_replacements();
    if (replacements.length) {
      tell({ replacements });
      await nextMessage();
    }
    for (const message of outbox.splice(0)) protocol.postMessage(JSON.parse(message));
  }

  for (;;) {
    if (!inbox.length) await new Promise<void>((resolve) => (wake = resolve));
    for (const message of inbox.splice(0)) {
      program.announce(message.method);
      await untilDone(() => program.receive(JSON.stringify(message)));
    }
    await letMessagesArrive();
    // A message that comes while files are on their way goes first.
    await untilDone(() => (inbox.length ? undefined : program.idle()));
  }
}

/** Waits for the messages on their way, so that a burst of edits is checked once. Browsers would slow a timer down. */
function letMessagesArrive(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => {
    port1.close();
  });
}

async function main(): Promise<void> {
  const start = await nextMessage<Start>();
  await serve(await startProgram(start), start.protocol);
}

main().catch((error: unknown) => {
  tell({ crash: String(error) });
});
