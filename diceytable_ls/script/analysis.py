"""What a script asks of `api`, and which strings it holds."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.script.faults import CURLY_QUOTE, SyntaxFault, first_fault
from diceytable_ls.script.holders import Holders, TakenMethod, member_name
from diceytable_ls.script.literals import fixed_start, literal_value, strings_in
from diceytable_ls.script.parser import parse
from diceytable_ls.script.scopes import Scopes, Variable
from diceytable_ls.script.tree import COMMENTS, Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span

_MODULE_STATEMENTS = ("import_statement", "export_statement")
# Why a script `is_too_hard`, in words that follow "cannot be checked:".
TOO_HARD = (
    "parsing it went over the budget. Look for brackets, comments or regular expressions that are opened"
    " and never closed"
)


class Argument(NamedTuple):
    span: Span
    # None unless it is a string literal.
    text: str | None


class ApiCall(NamedTuple):
    method: str
    # The place of the name that is called.
    span: Span
    call: Node
    # Where the method is taken from `api`, if that is not in the call: the `log` of `const { log } = api`.
    taken_at: Node | None = None

    @property
    def arguments(self) -> list[Argument] | None:
        """The call's arguments, or None while it has a syntax error."""
        arguments = self.call.child("arguments")
        if arguments is None or self.call.has_error:
            return None
        items = arguments.items()
        # The grammar takes a string in curly quotes for a name.
        if any(CURLY_QUOTE.match(node.tree.text, node.start) for node in items):
            return None
        return [Argument(node.span, literal_value(node)) for node in items]


class Script:
    """One version of a JavaScript text. It is parsed when first asked, and never changes."""

    def __init__(self, text: str, earlier: "Script | None" = None) -> None:
        """`earlier` is any earlier version of the script. Only what has changed since then is parsed again."""
        self.text = text
        # Only a tree is kept, so versions do not chain up.
        self._latest_tree: SyntaxTree | None = earlier._latest_tree if earlier else None

    @cached_property
    def tree(self) -> SyntaxTree | None:
        """The syntax tree, or None if the script is too hard to parse."""
        self._latest_tree = parse(self.text, self._latest_tree)
        return self._latest_tree

    @property
    def is_too_hard(self) -> bool:
        return self.tree is None

    @property
    def is_whole(self) -> bool:
        """Whether a call or a string that we do not find in it is really absent."""
        return self.tree is not None and not self.tree.has_error and self.fault is None

    @cached_property
    def fault(self) -> SyntaxFault | None:
        return first_fault(self.holders.scopes) if self.holders else None

    @property
    def first_module_keyword(self) -> Node | None:
        """The `import` or `export` that begins the first such statement."""
        statements = self.tree.root.children() if self.tree else []
        return next((one.children()[0] for one in statements if one.kind in _MODULE_STATEMENTS), None)

    @cached_property
    def holders(self) -> Holders | None:
        return Holders(Scopes(self.tree)) if self.tree else None

    @cached_property
    def calls(self) -> list[ApiCall]:
        """The calls of methods of `api`, in the order of the text."""
        if self.holders is None:
            return []
        calls = [_call_on(owner) for owner in self._mentions(self.holders.variables)]
        for variable, taken in self.holders.taken_methods.items():
            calls += [_call_of(name, taken) for name in self._mentions([variable])]
        return sorted(filter(None, calls), key=lambda call: call.span)

    @cached_property
    def own_methods(self) -> set[str]:
        """The names that the script itself puts on `api`, as in `api.deal = …`."""
        owners = self._mentions(self.holders.variables) if self.holders else []
        members = (owner.parent for owner in owners if owner.has_role("object"))
        names = (member_name(member) for member in members if member and _is_assigned_to(member))
        return {name for _, name in filter(None, names)}

    def _mentions(self, variables: Iterable[Variable]) -> list[Node]:
        """The places where these variables stand, less those that a syntax error makes uncertain."""
        if self.holders is None:
            return []
        scopes = self.holders.scopes
        return [name for variable in variables for name in scopes.mentions(variable) if not scopes.is_obscured(name)]

    @cached_property
    def calls_by_method(self) -> dict[str, list[ApiCall]]:
        groups: dict[str, list[ApiCall]] = {}
        for call in self.calls:
            groups.setdefault(call.method, []).append(call)
        return groups

    @cached_property
    def strings(self) -> frozenset[str]:
        return frozenset(self._strings)

    def count_of(self, word: str) -> int:
        """How often the word stands in the script's names and strings."""
        return sum(node.kind not in COMMENTS for node in self.tree.find(word)) if self.tree else 0

    def spans_of(self, text: str) -> list[Span]:
        return [node.span for node in self._strings.get(text, [])]

    @cached_property
    def _strings(self) -> dict[str, list[Node]]:
        strings: dict[str, list[Node]] = {}
        for node in strings_in(self.tree) if self.tree else []:
            strings.setdefault(fixed_start(node), []).append(node)
        return strings


def _call_on(owner: Node) -> ApiCall | None:
    member = owner.parent if owner.has_role("object") else None
    call = member.parent if member and member.has_role("function") else None
    named = member_name(member) if member and call else None
    if not call or not named:
        return None
    node, method = named
    return ApiCall(method, node.span, call)


def _call_of(name: Node, taken: TakenMethod) -> ApiCall | None:
    call = name.parent if name.has_role("function") else None
    return ApiCall(taken.method, name.span, call, taken.key) if call else None


def _is_assigned_to(member: Node) -> bool:
    assignments = ("assignment_expression", "augmented_assignment_expression")
    return member.parent is not None and member.parent.kind in assignments and member.has_role("left")
