"""Rules about what the entry script does and what the manifest allows."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from diceytable_ls.lint.problem import Fix, Problem, Related, Severity
from diceytable_ls.lint.rule import Example, ModRule, rule
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import CAPABILITIES
from diceytable_ls.schemas.facts import UnknownValue
from diceytable_ls.schemas.script_api import EVENTS, GATES, METHODS, PLUGIN_CALL, PROMISING_METHODS, SUBSCRIBE
from diceytable_ls.script.analysis import ApiCall
from diceytable_ls.script.awaiting import awaiting, is_used_as_a_list
from diceytable_ls.script.literals import literal_value
from diceytable_ls.script.scopes import SHORTHAND
from diceytable_ls.script.tree import COMMENTS
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.syntax.rewrite import add_items, put
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.quoting import quote, to_json
from diceytable_ls.text.spelling import slip_of, sure_slip_of
from diceytable_ls.text.wording import did_you_mean

_MOST_RELATED = 20
# Every JavaScript object has these.
_INHERITED_METHODS = ("hasOwnProperty", "toString", "valueOf")


def _example(script: str, capability: str | None, plugin_function: str | None = None) -> Example:
    allowed = [capability] if capability else []
    keys: dict[str, Any] = {"entry": {"script": "main.js"}, "capabilities": {"version": "1", "allowed": allowed}}
    if plugin_function:
        keys["plugins"] = [{"id": "tides", "functions": [plugin_function]}]
    return Example(keys, {"main.js": script})


_GOOD_CALL = _example("api.listDecks();", "read-decks")
_GOOD_PLUGIN_CALL = _example('api.callPlugin("tides", "today");', "plugin-call", "today")


@rule(ModRule, "warning", _example("api.log(“Ready”);", "log"), _example('api.log("Ready");', "log"))
def script_syntax(mod: Mod) -> Iterator[Problem]:
    """The mod's script does not parse as JavaScript.

    None of it can run then. Only the first fault is reported, since what follows it cannot be read with
    certainty. A missing bracket is often noticed some lines from where it belongs.

    `import` and `export` get a hint. No published entry script has them, so the table may not take them.

    Fix: a quick fix straightens curly quotes.
    """
    if not mod.script:
        return
    path, script = mod.script.path, mod.script.script
    if fault := script.fault:
        fixes = _fixes("Use straight quotes", path, list(fault.straightenings))
        yield Problem(path, fault.span, f"The script cannot run. {fault.message}", fixes)
    elif keyword := script.first_module_keyword:
        message = (
            f"The script may not run: no published one uses {keyword.text}. Keep all of it in this one file,"
            " and write its entry as exports.setup = function (api) { … }."
        )
        yield Problem(path, keyword.span, message, severity="hint")


@rule(ModRule, "hint", _example("api.shuffleDecks();", "read-decks"), _GOOD_CALL)
def unknown_api_method(mod: Mod) -> Iterator[Problem]:
    """The mod's script calls a method of `api` that we have not seen in use.

    The platform publishes no list of methods, so it may exist all the same. If it does not, the call fails
    at the table. Each method is reported once. A name that is a slip away from a known method is an info.

    Fix: a quick fix corrects such a slip in every call.
    """
    for path, name, calls in _platform_calls(mod):
        if name in METHODS or name in _INHERITED_METHODS:
            continue
        # setObject is no slip of getObject, but its likely sibling.
        near = slip_of(name, (known for known in METHODS if {known[:3], name[:3]} != {"get", "set"}))
        advice = did_you_mean(near, "If it does not exist, the call fails at the table.")
        message = f"We have not seen a method {quote(name)} on api in any published mod. {advice}"
        fixes = []
        if near:
            # Calls of a destructured method share one edit.
            edits = sorted({_renamed(mod.text(path), call, near) for call in calls})
            # getDecks may as well mean listDecks, and createObjects may exist.
            is_sure = sure_slip_of(name, METHODS) == near and name != near + "s"
            fixes = _fixes(f"Change to {quote(near)}", path, edits, evident=is_sure)
        yield Problem(path, calls[0].span, message, fixes, "info" if near else None, related=_other_calls(path, calls))


def _renamed(text: str, call: ApiCall, name: str) -> Edit:
    key = call.taken_at
    if key and key.kind == SHORTHAND:
        # The variable keeps its name, since the new one may be taken.
        return Edit(key.start, key.start, f"{name}: ")
    span = key.span if key else call.span
    # In api["name"] the span holds the quotes too.
    return Edit(*span, to_json(name) if text[span.start] in "\"'`" else name)


@rule(
    ModRule,
    "info",
    _example('api.on("onPeerJoind", greet);', "subscribe-events"),
    _example('api.on("onPeerJoined", greet);', "subscribe-events"),
)
def misspelled_event(mod: Mod) -> Iterator[Problem]:
    """The event that the mod's script names in `api.on` is a slip away from a known one.

    The handler is then never called. A UI element can name an event of your own, so a name that also stands
    elsewhere in the script, or in the setup, is left alone.

    Fix: a quick fix corrects the name.
    """
    if not mod.script:
        return
    path, script = mod.script.path, mod.script.script
    events = [
        (first.span, literal_value(first))
        for _, call in _calls_of(mod, SUBSCRIBE)
        for first in (call.arguments or [])[:1]
    ]
    for span, name in events:
        if not name or name in EVENTS or not (near := slip_of(name, EVENTS)):
            continue
        mentions = sum(node.kind not in COMMENTS for node in script.tree.find(name))
        is_in_setup = mod.setup and re.search(rf"\b{re.escape(name)}\b", mod.setup.text)
        if mentions <= sum(other == name for _, other in events) and not is_in_setup:
            message = f"This handler may never be called: we know no event {quote(name)}. {did_you_mean(near)}"
            yield Problem(path, span, message, _corrections(path, span, near))


@rule(
    ModRule,
    "info",
    _example("async function count() {\n  return api.listDecks().length;\n}", "read-decks"),
    _example("async function count() {\n  return (await api.listDecks()).length;\n}", "read-decks"),
)
def missing_await(mod: Mod) -> Iterator[Problem]:
    """The mod's script indexes, loops over or takes the `length` of what an `api` method only promises.

    Such a method answers later. Until the promise is awaited, it has no items and no length. Which methods give
    a promise is known from one published mod.

    Fix: inside an async function, a quick fix adds `await`.
    """
    for path, name, calls in _platform_calls(mod):
        for call in calls if name in PROMISING_METHODS else []:
            if is_used_as_a_list(call.node) and not call.node.has_error:
                edits = awaiting(call.node)
                where = "" if edits else ", in a function that is marked async"
                message = (
                    f"The result is used before it has arrived: api.{name} gives a promise."
                    f" Write (await api.{name}(…)){where}."
                )
                yield Problem(path, call.span, message, _fixes("Add await", path, edits))


@rule(ModRule, "warning", _example("api.listDecks();", None), _GOOD_CALL)
def missing_capability(mod: Mod) -> Iterator[Problem]:
    """The mod's script calls an `api` method whose capability the manifest does not allow.

    The call fails at the table. Where we only infer from the names which capability a method needs, it is
    an info. Each method is reported once.

    Fix: a quick fix adds the capability.
    """
    manifest = mod.manifest
    if not mod.script or not manifest.is_whole or manifest.index.hides(*CAPABILITIES):
        return
    # A misspelt capability has its own finding.
    slips = [value.intended for value in manifest.survey.all(UnknownValue) if value.pointer[:2] == CAPABILITIES]
    allowed = [*(manifest.document.get(*CAPABILITIES) or []), *slips]
    path = mod.script.path
    for name, calls in mod.script.script.calls.items():
        if name not in GATES or GATES[name].capability in allowed:
            continue
        capability, evidence = GATES[name]
        needs, fails = ("probably needs", "may fail") if evidence == "inferred" else ("needs", "fails")
        severity: Severity | None = "info" if evidence == "inferred" else None
        message = (
            f'The call to api.{name} {fails} at the table: it {needs} the capability "{capability}".'
            ' Add it to "capabilities.allowed" in the manifest.'
        )
        allowance = partial(_allowance, manifest, capability)
        fix = edit_fix(f'Allow "{capability}" in the manifest', manifest, allowance, evident=True)
        yield Problem(path, calls[0].span, message, [fix], severity, related=_other_calls(path, calls))


def _allowance(manifest: JsonFile, capability: str) -> list[Edit]:
    document = manifest.document
    if document.get(CAPABILITIES[0]) is None:
        return put(document, CAPABILITIES[:1], {"version": "1", "allowed": [capability]})
    return add_items(document, CAPABILITIES, [capability])


@rule(ModRule, "error", _example('api.callPlugin("tides", name);', "plugin-call", "today"), _GOOD_PLUGIN_CALL)
def dynamic_plugin_call(mod: Mod) -> Iterator[Problem]:
    """The first two arguments of `api.callPlugin` are not both written out as strings.

    The platform's scanner refuses the mod under this same code. A constant that holds the string is not
    enough.
    """
    message = (
        "The platform refuses the mod over this call. The plugin id and the function name must stand in it as plain"
        ' strings. Write api.callPlugin("plugin.id", "functionName", …).'
    )
    for path, call in _calls_of(mod, PLUGIN_CALL):
        # Whether the scanner notices a destructured `callPlugin` is not known.
        if call.taken_at or (arguments := call.arguments) is None:
            continue
        computed = [argument.span for argument in arguments[:2] if literal_value(argument) is None]
        if computed or len(arguments) < 2:
            yield Problem(path, computed[0] if computed else call.span, message)


@rule(ModRule, "warning", _example('api.callPlugin("tides", "today");', "plugin-call", "tomorrow"), _GOOD_PLUGIN_CALL)
def undeclared_plugin_call(mod: Mod) -> Iterator[Problem]:
    """The mod's script calls a plugin, or a function of one, that the manifest's `plugins` does not list.

    The call will probably fail at the table.

    Fix: a quick fix lists it, or corrects a slip.
    """
    manifest = mod.manifest
    if "plugin" in manifest.index.obscured_kinds:
        return
    plugins = {one.name: one.pointer[:-1] for one in manifest.index.definitions.get("plugin", [])}
    reported = set()
    for path, call in _calls_of(mod, PLUGIN_CALL):
        arguments = (call.arguments or [])[:2]
        plugin, function = map(literal_value, arguments) if len(arguments) == 2 else (None, None)
        if plugin is None or function is None or (plugin, function) in reported:
            continue
        reported.add((plugin, function))
        if plugin not in plugins:
            span, near = arguments[0].span, slip_of(plugin, plugins)
            fault = f"The plugin {quote(plugin)} is not in the manifest's plugins"
            title = f"Add {quote(plugin)} to plugins"
            addition = partial(add_items, manifest.document, ("plugins",), [{"id": plugin, "functions": [function]}])
        else:
            pointer = (*plugins[plugin], "functions")
            functions = manifest.document.get(*pointer)
            # What a plugin without a list of functions may call is unknown.
            if not isinstance(functions, list) or function in functions:
                continue
            span, near = arguments[1].span, slip_of(function, (name for name in functions if isinstance(name, str)))
            fault = f"{quote(function)} is not among the functions that the manifest lists for {quote(plugin)}"
            title = f"Add {quote(function)} to the plugin's functions"
            addition = partial(add_items, manifest.document, pointer, [function])
        fixes = [*_corrections(path, span, near), edit_fix(title, manifest, addition, evident=True)]
        message = f"This call will probably fail. {fault}. {did_you_mean(near, 'List it there.')}"
        yield Problem(path, span, message, fixes)


def _fixes(title: str, path: str, edits: list[Edit], *, evident: bool = True) -> list[Fix]:
    """The fix that makes these edits, if there are any."""
    return [Fix(title, lambda _: {path: edits}, evident=evident)] if edits else []


def _corrections(path: str, span: Span, meant: str | None) -> list[Fix]:
    """The fix that writes the string that was meant, if one is known."""
    return _fixes(f"Change to {quote(meant)}", path, [Edit(*span, to_json(meant))]) if meant else []


def _platform_calls(mod: Mod) -> Iterator[tuple[str, str, list[ApiCall]]]:
    """The script's path, each method that it calls and has not put on `api` itself, and the calls."""
    if mod.script:
        path, script = mod.script.path, mod.script.script
        yield from ((path, name, calls) for name, calls in script.calls.items() if name not in script.own_methods)


def _calls_of(mod: Mod, method: str) -> list[tuple[str, ApiCall]]:
    """Each call of one method, after the script's path."""
    return [(mod.script.path, call) for call in mod.script.script.calls.get(method, [])] if mod.script else []


def _other_calls(path: str, calls: list[ApiCall]) -> list[Related]:
    return [Related(path, call.span, "Another call") for call in calls[1 : 1 + _MOST_RELATED]]
