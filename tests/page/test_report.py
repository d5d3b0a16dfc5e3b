"""What the report holds: findings, pictures, the draft, and fixes."""

import json
import re
import shutil
from urllib.parse import parse_qs, urlsplit

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.page import shapes
from tests.support.card_game import BACK, DECK, SHEET, card_game
from tests.support.git import git
from tests.support.github import API
from tests.support.models import glb
from tests.support.mods import (
    MANIFEST,
    check,
    manifest,
    minified,
    piece,
    png,
    pretty,
    run,
    setup,
    write_files,
    write_mod,
)
from tests.support.page_session import NAME, Visit, listed, on_main
from tests.support.platform import Platform
from tests.support.programs import REPOSITORY


def choices_in(mod):
    return [choice for finding in listed(mod.findings) for choice in finding.fixes]


def mend(visit, mod, choices):
    return visit.finish(visit.session.mend(mod.key, [choice.identities for choice in choices]))


def test_findings_are_grouped_by_thing_with_the_picture_to_use(visit, tmp_path):
    (mod,) = visit.check(on_main(write_files(tmp_path, card_game()))).versions[0].mods
    (group,) = mod.findings.groups
    assert (group.title, mod.verdict.tone, mod.risk) == ("Deck 'Lamps'", "error", None)
    assert [finding.repeat for finding in group.findings] == [None, "The same in"]
    assert (mod.verdict.headline, choices_in(mod)[0].picture.path) == ("1 error", BACK)
    assert group.findings[0].url.startswith(
        f"https://github.com/{NAME}/blob/{git(tmp_path, 'rev-parse', '@').strip()}/"
    )
    picture = choices_in(mod)[0].picture
    assert (picture.content_type, visit.attachment(picture.key)) == ("image/png", card_game()[BACK])
    assert [finding.severity for hints in mod.findings.hints for finding in hints.findings] == ["hint"]
    assert listed(mod.findings)[-1].explanation.startswith(RULES["unused-asset"].paragraphs[0])


def test_the_worst_group_comes_first_and_a_flood_is_counted(visit, tmp_path):
    pieces = [piece(f"pawn {number}", boardImageUrl=f"{number}.png") for number in range(510)]
    files = {MANIFEST: manifest(version="one"), "setup.json": setup(objects=pieces)}
    (mod,) = visit.check(on_main(write_mod(tmp_path, files))).versions[0].mods
    assert mod.verdict.headline == "510 errors and 1 warning"
    assert [finding.severity for finding in listed(mod.findings)] == ["error"] * 500
    assert mod.findings.left_out.startswith("And 11 more findings.")


def test_decks_and_the_download(visit, tmp_path):
    files = card_game(BACK) | {SHEET: png(200, 140) + bytes(2_500_000)}
    (mod,) = visit.check(on_main(write_files(tmp_path, files))).versions[0].mods
    ((title, (sheet,)),) = mod.decks
    assert (title, sheet.columns, sheet.rows, sheet.picture.path) == ("Lamps", 4, 2, SHEET)
    assert (sheet.picture.size, sheet.picture.loads_at_once) == ("2.5 MB", False)
    (measured,) = json.loads(run(tmp_path, "size", "--format", "json").stdout)["mods"]
    assert sum(bar.used + bar.unused for bar in mod.download.bars) == measured["bytes"]
    unused = {bar.label: bar.unused for bar in mod.download.bars if bar.unused}
    assert unused == {"Cards/": len(files["Cards/spare.png"])}


def test_a_rule_that_crashes_is_listed_and_spoils_a_clean_verdict(visit, tmp_path, monkeypatch):
    monkeypatch.setitem(vars(RULES["duplicate-key"]), "check", lambda _: 1 / 0)
    version = visit.check(on_main(write_mod(tmp_path))).versions[0]
    assert (version.verdict.tone, version.mods[0].verdict.tone) == ("unsure", "unsure")
    assert version.not_checked.items == ["The rule duplicate-key"]


def test_the_draft_comes_clean_after_a_new_commit(visit, tmp_path):
    platform = Platform(tmp_path, card_game())
    before = visit.check(tmp_path)
    assert [(one.title, one.verdict.tone) for one in before.versions] == [("Published", "error"), ("Draft", "error")]
    assert before.next_publish == "The draft has no changes to publish."
    platform.save(card_game(BACK))
    visit.github.log.clear()
    after = visit.check(tmp_path)
    assert [version.verdict.tone for version in after.versions] == ["error", "clean"]
    assert BACK in after.next_publish
    assert ["publish it" in report.advice for report in (before, after)] == [False, True]
    assert len(visit.github.requests_to(API)) == 4


def test_a_draft_that_changes_only_a_readme_is_not_called_unchanged(visit, tmp_path):
    Platform(tmp_path, card_game()).save({"README.md": "How to play"})
    assert visit.check(tmp_path).next_publish == "The draft has changes, but none to the game itself."


def test_a_mod_that_was_never_published_opens_at_its_draft(visit, tmp_path):
    Platform(tmp_path, {"README.md": "Soon"}).save(card_game(BACK))
    report = visit.check(tmp_path)
    assert [version.verdict.headline for version in report.versions] == ["No mod found", "No errors or warnings found"]
    assert (report.opens_at, report.verdict.tone) == (1, "unsure")
    assert [version.query for version in report.versions] == [f"?repo={NAME}&ref=main", f"?repo={NAME}&ref=wip"]
    assert visit.check(tmp_path, NAME, "main").opens_at == 0
    assert "setup.json" in report.next_publish


def test_chosen_fixes_give_just_the_changed_files_and_what_remains(visit, tmp_path):
    platform = Platform(tmp_path, {f"all/game/{path}": content for path, content in card_game().items()})
    (mod,) = visit.check(tmp_path).versions[0].mods
    assert "can block your next publish" in mod.risk
    mended = mend(visit, mod, choices_in(mod)[:1])
    assert set(visit.downloads_in(mended)) == {"all/game/setup.json", f"all/game/{DECK}"}
    platform.upload(visit.downloads_in(mended))
    remaining = sorted(finding.code for finding in listed(mended.findings))
    assert remaining == sorted(one["code"] for one in check(tmp_path))
    assert "undeclared-asset" not in remaining
    # The report's own mod is as it was.
    assert mend(visit, mod, []).files == []


def test_the_safe_fixes_give_the_bytes_that_the_command_writes(visit, tmp_path):
    root = shutil.copytree(REPOSITORY / "examples/lantern-race", tmp_path / "mod")
    text = (root / MANIFEST).read_text("utf-8").replace("\n", "\r\n").replace('"tags": []', '"tags": [],')
    (root / MANIFEST).write_bytes(text.encode("utf-16"))
    (mod,) = visit.check(on_main(root)).versions[0].mods
    mended = mend(visit, mod, [choice for choice in choices_in(mod) if choice.is_safe])
    run(root, "check", "--fix")
    assert list(visit.downloads_in(mended)) == git(root, "diff", "--name-only").split()
    assert visit.downloads_in(mended) == {path: (root / path).read_bytes() for path in visit.downloads_in(mended)}


def test_a_fix_that_adds_an_error_is_named_among_the_chosen(visit, tmp_path):
    files = card_game()
    files[DECK]["face"] |= {"cardWidthPx": 50, "cardHeightPx": 140}
    files[DECK]["cards"][0]["faceIndex"] = 7
    (mod,) = visit.check(on_main(write_files(tmp_path, files))).versions[0].mods
    regrid = next(choice for choice in choices_in(mod) if choice.title == "Set the grid to 4 columns and 1 row")
    mended = mend(visit, mod, [regrid, choices_in(mod)[0]])
    warning, _ = mended.notes
    assert warning.startswith(f"Think twice about this one: {regrid.title}. That causes")
    assert "invalid-value" in {finding.code for finding in listed(mended.findings)}


def test_fixes_of_one_title_are_chosen_apart_and_together(visit, tmp_path):
    write_files(tmp_path, {MANIFEST: manifest(assets=["a.png", "b.png", "c.png"]), "setup.json": setup()})
    (mod,) = visit.check(on_main(tmp_path)).versions[0].mods
    a, b, c = choices_in(mod)
    assert a.title == b.title == c.title
    left = [
        json.loads(visit.downloads_in(mend(visit, mod, chosen))[MANIFEST])["assets"] for chosen in ([b], [b, c], [a, c])
    ]
    assert left == [["a.png", "c.png"], ["a.png"], ["b.png"]]


def test_one_file_is_one_cause_however_many_pieces_use_it(visit, tmp_path):
    pieces = [piece(name, boardImageUrl="board.png") for name in "ab"]
    files = {MANIFEST: manifest(assets=[]), "setup.json": setup(objects=pieces), "board.png": png()}
    (mod,) = visit.check(on_main(write_files(tmp_path, files))).versions[0].mods
    assert mod.verdict.headline == "1 error"
    assert [one.repeat for one in listed(mod.findings)] == [None, "The same for Piece 'B' in"]
    mended = mend(visit, mod, choices_in(mod))
    assert (mended.verdict.tone, len(mended.notes)) == ("clean", 1)


def test_two_faults_with_the_same_words_are_two_causes(visit, tmp_path):
    (mod,) = visit.check(on_main(write_mod(tmp_path, {MANIFEST: manifest(tags=[{}, {}])}))).versions[0].mods
    assert (mod.verdict.headline, len({one.message for one in listed(mod.findings)})) == ("2 errors", 1)


def test_a_fix_that_renames_files_is_shown_and_cannot_be_ticked(visit, tmp_path):
    files = {MANIFEST: manifest(assets=["old/pawn.glb", "old/pawn.meta.json"]), "setup.json": setup()}
    write_files(tmp_path, files | {"new/pawn.glb": glb(), "old/pawn.meta.json": {}})
    (mod,) = visit.check(on_main(tmp_path)).versions[0].mods
    renaming, *others = choices_in(mod)
    assert (renaming.identities, "renames files" in renaming.title) == ([], True)
    assert all(choice.identities for choice in others)


def test_a_fix_that_the_files_encoding_cannot_hold_is_refused(visit, tmp_path):
    scene = minified(setup(objects=[piece(boardImageUrl="ő.png")]))
    files = {MANIFEST: pretty(manifest(name="Café")).encode("cp1252"), "setup.json": scene, "ő.png": png()}
    (mod,) = visit.check(on_main(write_files(tmp_path, files))).versions[0].mods
    mended = mend(visit, mod, [choice for choice in choices_in(mod) if choice.title.startswith("Declare")])
    assert (mended.files, "converted to UTF-8" in mended.notes[0]) == ([], True)


def test_the_link_to_add_the_workflow(tmp_path):
    workflow = (REPOSITORY / "action/workflow.yml").read_text("utf-8")
    platform = Platform(tmp_path, card_game())
    assert Visit().check(tmp_path).workflow_url is None
    url = Visit(workflow).check(tmp_path).workflow_url
    query = parse_qs(urlsplit(url).query)
    assert (url.partition("?")[0], query["value"]) == (f"https://github.com/{NAME}/new/main", [workflow])
    platform.upload({query["filename"][0]: workflow})
    assert Visit(workflow).check(tmp_path).workflow_url is None


def test_the_pages_types_have_the_fields_that_python_sends():
    sent = (shape for shape in vars(shapes).values() if hasattr(shape, "_fields"))
    sent = {frozenset(shapes.as_json_value(shape(*shape._fields))) for shape in sent}
    interfaces = re.findall(r"interface \w+ \{(.*?)\n\}", (REPOSITORY / "web/page/src/report.ts").read_text(), re.S)
    assert {frozenset(re.findall(r"(\w+):", fields)) for fields in interfaces} == sent
