"""Rules about what the entry script does and what the manifest allows."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from diceytable_ls.lint.fixes import edit_fix
from diceytable_ls.lint.problem import Fix, Problem, Related
from diceytable_ls.lint.rule import Example, ModRule, rule
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import CAPABILITIES
from diceytable_ls.schemas.facts import UnknownValue
from diceytable_ls.schemas.script_api import GATES, PLUGIN_CALL
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.syntax.rewrite import add_items, put
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote, to_json
from diceytable_ls.text.spelling import slip_of
from diceytable_ls.text.wording import did_you_mean

if TYPE_CHECKING:
    from diceytable_ls.script.analysis import ApiCall

_PLUGINS = ("plugins",)


def _calling(script: str, allowed: list[str], functions: list[str] | None = None) -> Example:
    keys: dict[str, Any] = {"entry": {"script": "main.js"}, "capabilities": {"version": "1", "allowed": allowed}}
    return Example(
        keys | ({"plugins": [{"id": "tides", "functions": functions}]} if functions else {}), {"main.js": script}
    )


_GOOD_PLUGIN_CALL = _calling('api.callPlugin("tides", "today");', ["plugin-call"], ["today"])


@rule(ModRule, "warning", _calling("api.listDecks();", []), _calling("api.listDecks();", ["read-decks"]))
def missing_capability(mod: Mod) -> Iterator[Problem]:
    """The entry script calls an `api` method whose capability the manifest does not allow.

    The call throws at the table. Where we only infer from the names which capability a method needs, it is
    an info. Each method is reported once.

    Fix: a quick fix adds the capability.
    """
    file = mod.manifest
    if not mod.script or not file.is_whole or file.index.hides(*CAPABILITIES):
        return
    # A misspelt capability has its own finding.
    slips = [value.intended for value in file.survey.all(UnknownValue) if value.pointer[:2] == CAPABILITIES]
    allowed = [*(file.document.get(*CAPABILITIES) or []), *slips]
    by_method: dict[str, list[ApiCall]] = {}
    for call in mod.script.script.calls:
        if call.method in GATES and GATES[call.method].capability not in allowed:
            by_method.setdefault(call.method, []).append(call)
    for method, (first, *others) in by_method.items():
        capability, evidence = GATES[method]
        needs, throws = ("probably needs", "may throw") if evidence == "inferred" else ("needs", "throws")
        message = (
            f'api.{method} {needs} the capability "{capability}", and without it the call {throws} at the table.'
            " Add it to capabilities.allowed in the manifest."
        )
        fix = edit_fix(f'Allow "{capability}" in the manifest', file, partial(_allowance, mod, capability))
        related = [Related(mod.script.path, call.span, "Another call") for call in others[:20]]
        yield Problem(
            mod.script.path, first.span, message, [fix], "info" if evidence == "inferred" else None, related=related
        )


def _allowance(mod: Mod, capability: str) -> list[Edit]:
    document = mod.manifest.document
    if document.get(CAPABILITIES[0]) is None:
        return put(document, CAPABILITIES[:1], {"version": "1", "allowed": [capability]})
    return add_items(document, CAPABILITIES, [capability])


def _plugin_calls(mod: Mod) -> "Iterator[tuple[str, ApiCall]]":
    if mod.script:
        yield from ((mod.script.path, call) for call in mod.script.script.calls if call.method == PLUGIN_CALL)


@rule(ModRule, "error", _calling('api.callPlugin("tides", name);', ["plugin-call"], ["today"]), _GOOD_PLUGIN_CALL)
def dynamic_plugin_call(mod: Mod) -> Iterator[Problem]:
    """The first two arguments of `api.callPlugin` are not both written out as strings.

    The platform's scanner refuses the mod under this same code. A constant that holds the string is not
    enough.
    """
    for path, call in _plugin_calls(mod):
        if call.arguments is not None:
            computed = [argument.span for argument in call.arguments[:2] if argument.text is None]
            if computed or len(call.arguments) < 2:
                message = (
                    "The platform refuses a mod unless the plugin id and the function name stand in the call as plain"
                    ' strings. Write api.callPlugin("plugin.id", "functionName", …).'
                )
                yield Problem(path, computed[0] if computed else call.span, message)


@rule(
    ModRule, "warning", _calling('api.callPlugin("tides", "today");', ["plugin-call"], ["tomorrow"]), _GOOD_PLUGIN_CALL
)
def undeclared_plugin_call(mod: Mod) -> Iterator[Problem]:
    """The entry script calls a plugin, or a function of one, that the manifest's `plugins` does not list.

    Fix: a quick fix lists it.
    """
    file = mod.manifest
    if "plugin" in file.index.obscured_kinds:
        return
    plugins = {definition.name: definition.pointer[:-1] for definition in file.index.definitions.get("plugin", [])}
    seen = set()
    for path, call in _plugin_calls(mod):
        plugin, function = (*(call.arguments or ()), None, None)[:2]
        if (
            not (plugin and function)
            or plugin.text is None
            or function.text is None
            or (plugin.text, function.text) in seen
        ):
            continue
        seen.add((plugin.text, function.text))
        if plugin.text not in plugins:
            addition = partial(add_items, file.document, _PLUGINS, [{"id": plugin.text, "functions": [function.text]}])
            fault = f"The plugin {quote(plugin.text)} is not in the manifest's plugins"
            yield _undeclared(
                path,
                plugin.span,
                fault,
                slip_of(plugin.text, plugins),
                edit_fix(f"Add {quote(plugin.text)} to plugins", file, addition),
            )
            continue
        pointer = (*plugins[plugin.text], "functions")
        functions = file.document.get(*pointer)
        # What a plugin without a list of functions may call is unknown.
        if isinstance(functions, list) and function.text not in functions:
            addition = partial(add_items, file.document, pointer, [function.text])
            fault = (
                f"{quote(function.text)} is not among the functions that the manifest lists for {quote(plugin.text)}"
            )
            near = slip_of(function.text, (name for name in functions if isinstance(name, str)))
            yield _undeclared(
                path,
                function.span,
                fault,
                near,
                edit_fix(f"Add {quote(function.text)} to the plugin's functions", file, addition),
            )


def _undeclared(path: str, span: Span, fault: str, near: str | None, addition: Fix) -> Problem:
    corrections = [Fix(f"Change to {quote(near)}", lambda _: {path: [Edit(*span, to_json(near))]})] if near else []
    message = f"{fault}, so the call will probably fail. {did_you_mean(near, 'List it there.')}"
    return Problem(path, span, message, [*corrections, addition])
