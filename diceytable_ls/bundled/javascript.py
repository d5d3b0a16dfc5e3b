"""Values and errors on their way between Python and JavaScript."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pyodide.ffi import JsException, to_js  # type: ignore[import-not-found]


def for_javascript(value: bytes | list[Any]) -> Any:
    """A copy, with a Uint8Array for bytes. The way back is that array's `to_bytes()`."""
    return to_js(value)


@contextmanager
def node_errors_as_os_errors() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        if not hasattr(error, "code"):
            raise
        # Node calls a NUL in a name a bad argument. No file has such a name.
        code = "ENOENT" if error.code == "ERR_INVALID_ARG_VALUE" else error.code
        number = getattr(errno, code, None)
        raise OSError(number, os.strerror(number) if number else error.message) from None
