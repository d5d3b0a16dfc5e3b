"""A long run of the parser's property test: python -m tests.syntax.fuzz SECONDS [FIRST_SEED]"""

import sys
import time
from itertools import count
from random import Random

from tests.support.json_texts import assert_parses_like_json, damaged, random_json, with_piece_copied


def try_seed(seed):
    """A document, and a run of edits to it, each parsed with the help of the one before."""
    random = Random(seed)
    text, document = random_json(random), None
    for _ in range(4):
        try:
            document = assert_parses_like_json(text, document)
        except Exception as error:
            error.add_note(f"seed {seed}: {text!r}")
            raise
        text = random.choice([damaged, damaged, damaged, with_piece_copied])(random, text)


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    first = int(sys.argv[2]) if sys.argv[2:] else 0
    for seed in count(first):
        try_seed(seed)
        if time.monotonic() > deadline:
            print(f"{4 * (seed - first + 1):,} texts, no failure")
            break
