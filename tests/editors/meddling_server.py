"""Stands between VS Code and the server that its arguments start.

When the author asks for code actions, it repeats that file's findings, and holds the request up for a while.
"""

import json
import os
import subprocess
import sys
import threading
import time

from diceytable_ls.server.framing import Unframer, framed

ASKED_BY_HAND = 1
# VS Code takes up to 750 ms to act on new findings.
HOLD_UP_SECONDS = 2

server = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
findings_by_uri = {}
output_lock = threading.Lock()


def messages_from(stream):
    unframer = Unframer()
    while chunk := os.read(stream.fileno(), 2**16):
        yield from map(json.loads, unframer.feed(chunk))


def send(stream, message):
    with output_lock:
        stream.write(framed(json.dumps(message).encode()))
        stream.flush()


def pass_on_answers():
    for message in messages_from(server.stdout):
        if message.get("method") == "textDocument/publishDiagnostics":
            findings_by_uri[message["params"]["uri"]] = message
        send(sys.stdout.buffer, message)


threading.Thread(target=pass_on_answers, daemon=True).start()
for message in messages_from(sys.stdin):
    params = message.get("params")
    if message.get("method") == "textDocument/codeAction" and params["context"]["triggerKind"] == ASKED_BY_HAND:
        send(sys.stdout.buffer, findings_by_uri[params["textDocument"]["uri"]])
        time.sleep(HOLD_UP_SECONDS)
    send(server.stdin, message)
