"""The fixes that an author can choose, and the files that come of them. They are applied to a copy in memory."""

from base64 import b64encode
from collections.abc import Sequence

from diceytable_ls.edit.fixing import plan_fixes
from diceytable_ls.edit.plan import Plan, PlanError, Planner
from diceytable_ls.files.snapshot import Source
from diceytable_ls.lint.problem import Finding, Fix
from diceytable_ls.page.checking import CheckedMod, check_all
from diceytable_ls.page.findings import findings_of, listed_findings, thing_of
from diceytable_ls.page.gallery import Gallery
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Revision
from diceytable_ls.page.shapes import Choice, Mended, NewFile
from diceytable_ls.page.verdicts import verdict_of
from diceytable_ls.schemas.conventions import folder_of, name_of
from diceytable_ls.text.quoting import printable, quote

_MOST_THINGS_NAMED = 3


def choices_of(checked: CheckedMod) -> list[Choice]:
    """The fixes of the worst findings come first."""
    offers: dict[tuple[str, str], list[tuple[Finding, Fix]]] = {}
    for finding in listed_findings(checked):
        for fix in finding.problem.fixes:
            offers.setdefault((finding.code, _label_of(fix)), []).append((finding, fix))
    choices = []
    for (code, title), offered in offers.items():
        things = list(dict.fromkeys(thing_of(checked, finding) for finding, _ in offered))
        where = ", ".join(things[:_MOST_THINGS_NAMED]) + (" and more" if things[_MOST_THINGS_NAMED:] else "")
        is_safe = all(fix is finding.safe_fix for finding, fix in offered)
        note = f"{offered[0][0].severity.capitalize()} in {where}{'. A safe fix' if is_safe else ''}"
        choices.append(Choice(code, title, note, is_safe))
    return choices


def _label_of(fix: Fix) -> str:
    """The title of the fix's Choice. A last resort gets a Choice apart from the sound fixes of the same title."""
    return f"{fix.title} (only if you are sure)" if not (fix.evident or fix.safe) else fix.title


def mend(original: CheckedMod, chosen: Sequence[Sequence[str]], gallery: Gallery) -> Steps[Mended]:
    """`chosen` has the code and the title of each Choice. The mod is checked anew after each, since one can move or
    mend what the next was for.
    """
    revision = original.revision
    copy = CheckedMod(revision, original.mod)
    copy.findings = original.findings
    paths: set[str] = set()
    notes = []
    for code, title in chosen:
        offered = (fix for finding in copy.findings if finding.code == code for fix in finding.problem.fixes)
        fixes = [fix for fix in offered if _label_of(fix) == title]
        planner = Planner(copy.mod)
        try:
            plan = plan_fixes(planner, fixes)
            texts = _new_texts(copy, plan)
        except PlanError as refusal:
            notes.append(f"Not applied: {title}. {refusal}")
            continue
        if plan.is_empty:
            notes.append(f"Not applied: {title}. After the fixes before it, it has nothing to change.")
            continue
        # No refusal: to put files back as last published often brings an old error back, and is right all the same.
        if objection := planner.objection(plan):
            notes.append(f"Think twice about this one: {title}. {objection}")
        copy.mod = copy.mod.edited(texts, plan.recodes)
        paths.update(texts, plan.recodes)
        yield from check_all(revision, [copy])
    sources = {path: source for path in sorted(paths) if isinstance(source := copy.mod.source(path), Source)}
    files = [new_file(revision, copy.path_in_repository(path), _bytes_of(source)) for path, source in sources.items()]
    notes.append("Nothing has changed in your mod yet. It needs every one of these." if files else "No file changes.")
    verdict = verdict_of(copy.findings, is_complete=copy.is_complete)
    return Mended(verdict, notes, files, findings_of(copy, gallery, with_links=False))


def _new_texts(checked: CheckedMod, plan: Plan) -> dict[str, str]:
    """Raises PlanError if a file's encoding cannot hold its new text."""
    for path, text in plan.texts.items():
        source = checked.mod.source(path)
        try:
            if isinstance(source, Source) and path not in plan.recodes:
                source.encoding.encode(text)
        except UnicodeEncodeError:
            raise PlanError(f"{quote(path)} has to be converted to UTF-8 first.") from None
    return {**plan.texts, **plan.creates}


def _bytes_of(source: Source) -> bytes:
    return source.encoding.encode(source.text)


def new_file(revision: Revision, path: str, data: bytes) -> NewFile:
    """A file that is to take this path, from the repository's top, on the revision's branch."""
    address, branch, folder = revision.address, revision.branch, folder_of(path)
    where = f"the folder {quote(folder)}" if folder else "the top folder"
    return NewFile(
        name=printable(name_of(path)),
        path=path,
        base64=b64encode(data).decode(),
        where_to=f"It goes in {where}{f' of the branch {quote(branch)}' if branch else ''}, under exactly this name.",
        upload_url=address.page_url("upload", branch, folder) if address and branch else None,
    )
