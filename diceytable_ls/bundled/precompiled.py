"""Imports lsprotocol's types without compiling their methods at every start.

attrs writes the methods of each of those 600 classes as text, and compiles it, which under Pyodide takes half of the
import. The build records what `compile` gave for each text. A text that was not recorded is compiled as usual.
"""

import builtins
import marshal
import pkgutil
from importlib import import_module
from typing import Any

# The package and the name under which the build puts the record into the archive.
RECORD = ("lsprotocol", "compiled_methods.marshal")


def record_protocol_types() -> bytes:
    """Gives the record that the build puts into the archive. The types must not have been imported yet."""
    compiled: dict[object, Any] = {}
    _import_protocol_types(compiled)
    return marshal.dumps(compiled)


def import_protocol_types() -> None:
    _import_protocol_types(marshal.loads(pkgutil.get_data(*RECORD) or b""))


def _import_protocol_types(compiled: dict[object, Any]) -> None:
    """Imports the types, with `compiled` as a cache for the built-in `compile`."""
    real_compile = builtins.compile

    def compile_once(*arguments: Any, **options: Any) -> Any:
        key = (*arguments, *options.items())
        if key not in compiled:
            compiled[key] = real_compile(*arguments, **options)
        return compiled[key]

    # attrs itself is imported first, so that the cache sees only the methods that it generates.
    import_module("attrs")
    builtins.compile = compile_once
    try:
        import_module("lsprotocol.types")
    finally:
        builtins.compile = real_compile
