"""What hover, completion and signature help say about a method of `api`."""

from typing import NamedTuple

from diceytable_ls.features.markup import Markup, paragraphs
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import CAPABILITIES
from diceytable_ls.schemas.script_api import METHODS, Evidence, Parameter
from diceytable_ls.script.analysis import Script
from diceytable_ls.script.cursor import call_at

_NEEDS: dict[Evidence, str] = {
    "stated": "Needs the capability `{}`, as stated in the notes of a published mod.",
    "implied": "Needs the capability `{}`, as implied by the notes of a published mod.",
    "inferred": "Probably needs the capability `{}`. That is only inferred from the names.",
}


class Signature(NamedTuple):
    """What the editor shows between the brackets of a call."""

    label: str
    documentation: str
    # Each as it stands in the label, with its documentation.
    parameters: list[tuple[str, str]]
    # The number of the argument that has the cursor. It can be past the last parameter.
    position: int


def signature_at(mod: Mod, script: Script, offset: int, markup: Markup) -> Signature | None:
    call = call_at(script, offset)
    if call is None or call.method not in METHODS:
        return None
    parameters = [(_label(one), markup.prose(one.description)) for one in METHODS[call.method].parameters]
    documentation = markup.prose(paragraphs(_purpose(call.method), *_conditions(mod, call.method)))
    return Signature(signature_of(call.method), documentation, parameters, call.position)


def signature_of(name: str) -> str:
    method = METHODS[name]
    call = f"{name}({', '.join(map(_label, method.parameters))})"
    return f"{call}: {method.result}" if method.result else call


def describe(mod: Mod, name: str, markup: Markup) -> str:
    method = METHODS[name]
    arguments = "\n".join(f"- `{_label(one)}`: {one.description}" for one in method.parameters)
    return markup.prose(paragraphs(f"`api.{signature_of(name)}`", _purpose(name), arguments, *_conditions(mod, name)))


def _label(parameter: Parameter) -> str:
    return f"{parameter.name}?" if parameter.is_optional else parameter.name


def _purpose(name: str) -> str:
    method = METHODS[name]
    sentences = [method.description]
    if method.is_host_only:
        sentences.append("Only the host may call it.")
    if not method.result:
        sentences.append("No result was seen.")
    return " ".join(sentences)


def _conditions(mod: Mod, name: str) -> list[str]:
    """The capability that the method needs, and what our knowledge of the method rests on."""
    method = METHODS[name]
    seen_in = "most published entry scripts" if method.is_widely_used else "one published mod"
    evidence = f"Observed in {seen_in}. The platform does not document it."
    if method.gate is None:
        return ["Which capability it needs, if any, is unknown.", evidence]
    need = _NEEDS[method.gate.evidence].format(method.gate.capability)
    allowed = mod.manifest.document.get(*CAPABILITIES)
    if isinstance(allowed, list) and method.gate.capability in allowed:
        need += " The manifest allows it."
    elif mod.manifest.document.is_valid:
        need += " The manifest does not allow it yet."
    return [need, evidence]
