"""What a script asks of `api`, and which strings it holds."""

from collections.abc import Iterable, Set
from functools import cached_property
from typing import NamedTuple

from diceytable_ls.script.faults import CURLY_QUOTE, SyntaxFault, first_fault
from diceytable_ls.script.holders import Holders
from diceytable_ls.script.literals import fixed_start, key_of, name_given_by, strings_in
from diceytable_ls.script.parser import parse
from diceytable_ls.script.scopes import Scopes, Variable
from diceytable_ls.script.tree import Node, SyntaxTree
from diceytable_ls.syntax.nodes import Span

# Why a script `is_too_hard`, in words that follow "cannot be checked:".
TOO_HARD = (
    "too much in it is nested or left open. Look for brackets, comments or regular expressions that are opened"
    " and never closed"
)


class ApiCall(NamedTuple):
    """One call of a method of `api`."""

    method: str
    # The place of the name that is called.
    span: Span
    node: Node
    # Where the method is taken from `api`, if that is not in the call: the `log` of `const { log } = api`.
    taken_at: Node | None = None

    @property
    def arguments(self) -> list[Node] | None:
        """The call's arguments, or None while it has a syntax error."""
        items = self.node.child("arguments").items()
        # The grammar takes a string in curly quotes for a name.
        return (
            None if self.node.has_error or any(CURLY_QUOTE.match(one.tree.text, one.start) for one in items) else items
        )


class Script:
    """One version of a JavaScript text. It is parsed when first asked, and never changes."""

    def __init__(self, text: str, earlier: "Script | None" = None) -> None:
        """`earlier` is any earlier version of the script. Only what has changed since then is parsed again."""
        self.text = text
        # Only a tree is kept, so versions do not chain up.
        self._latest_tree: SyntaxTree | None = earlier._latest_tree if earlier else None

    @cached_property
    def tree(self) -> SyntaxTree:
        self._latest_tree = parse(self.text, self._latest_tree)
        return self._latest_tree

    @property
    def is_too_hard(self) -> bool:
        """Whether it is past a limit of the parser. It then seems empty."""
        return self.tree.text != self.text

    @property
    def is_whole(self) -> bool:
        """Whether a call or a string that we do not find in it is really absent."""
        return not (self.is_too_hard or self.tree.has_error or self.fault)

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self.tree)

    @cached_property
    def holders(self) -> Holders:
        return Holders(self.scopes)

    @cached_property
    def fault(self) -> SyntaxFault | None:
        return first_fault(self.scopes)

    @property
    def first_module_keyword(self) -> Node | None:
        """The `import` or `export` that begins the first such statement."""
        statements = (one for one in self.tree.root.children() if one.kind in ("import_statement", "export_statement"))
        return next((statement.children()[0] for statement in statements), None)

    @cached_property
    def calls(self) -> dict[str, list[ApiCall]]:
        """The calls of each method of `api`, in the order of the text."""
        members = ((key, method, key.parent.parent_by("function")) for key, method in self._members_of_api)
        calls = [ApiCall(method, key.span, call) for key, method, call in members if call]
        for variable, member in self.holders.taken_methods.items():
            called = (name for name in self._sure_mentions([variable]) if name.parent_by("function"))
            calls += (ApiCall(key_of(member), name.span, name.parent, member.child("key") or member) for name in called)
        by_method: dict[str, list[ApiCall]] = {}
        for call in sorted(calls, key=lambda call: call.span):
            by_method.setdefault(call.method, []).append(call)
        return by_method

    @cached_property
    def own_methods(self) -> set[str]:
        """The names that the script itself puts on `api`, as in `api.deal = …`."""
        return {name for key, name in self._members_of_api if _is_assigned_to(key.parent)}

    @cached_property
    def _members_of_api(self) -> list[tuple[Node, str]]:
        """The `name` of each `api.name` or `api["name"]`, as a node and as a string."""
        keys = (
            one.parent_by("object").child("property", "index") for one in self._sure_mentions(self.holders.variables)
        )
        return [(key, name) for key in keys if (name := name_given_by(key))]

    def _sure_mentions(self, variables: Iterable[Variable]) -> list[Node]:
        """The places where these variables stand, less those that a syntax error makes uncertain."""
        scopes = self.scopes
        return [name for variable in variables for name in scopes.mentions(variable) if not scopes.is_obscured(name)]

    @property
    def strings(self) -> Set[str]:
        return self._spans_by_string.keys()

    def spans_of(self, string: str) -> list[Span]:
        return self._spans_by_string.get(string, [])

    @cached_property
    def _spans_by_string(self) -> dict[str, list[Span]]:
        spans: dict[str, list[Span]] = {}
        for node in strings_in(self.tree):
            spans.setdefault(fixed_start(node), []).append(node.span)
        return spans


def _is_assigned_to(member: Node) -> bool:
    return "assignment" in member.parent.kind and bool(member.parent_by("left"))
