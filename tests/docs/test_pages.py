"""Every page can be found, its links lead somewhere, and it suits its reader."""

import re

import pytest

from tests.docs.pages import DOCS, README, ROOT

PAGES = sorted(DOCS.rglob("*.md"))
MOST_WORDS = 40  # In one sentence.
NOT_FOR_A_REFEREE = {
    "a route": r"\b(?:GET|POST|PUT|PATCH|DELETE)\b|/v1\b|/hook/|\bcurl\b",
    "a test command": r"\bpytest\b|\bnpm\b|\btests[./]\w|run\.py test|\.ci/",
    "a count from validation": r"\bmodel-labelled\b|\b\d+ (?:exported |real )?(?:actors|sheets|values|tests|clicks)\b",
    "a source file": r"service/tussle|module_manifest|\w\.py\b",
}


def name_of(file):
    return file.relative_to(ROOT).as_posix()


def prose(file):
    return re.sub(r"```.*?```", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(file):
    headings = re.findall(r"^#+ (.+)$", prose(file), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("file", [README, *PAGES], ids=name_of)
def test_every_link_picture_and_anchor_resolves(file):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose(file)):
        path, _, anchor = link.partition("#")
        target = file.parent / path if path else file
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_is_in_a_readers_folder():
    assert {file.parent.name for file in PAGES} == {"playing", "integrating", "hosting", "developing"}


def test_the_readme_lists_every_page():
    assert [name for name in map(name_of, PAGES) if f"]({name}) |" not in prose(README)] == []


@pytest.mark.parametrize("file", sorted((DOCS / "playing").glob("*.md")), ids=name_of)
def test_a_referees_page_has_nothing_that_is_meant_for_a_programmer(file):
    text = file.read_text(encoding="utf-8")

    assert {what: found for what, pattern in NOT_FOR_A_REFEREE.items() if (found := re.findall(pattern, text))} == {}


@pytest.mark.parametrize("file", sorted((DOCS / "playing").glob("*.md")), ids=name_of)
def test_a_referees_page_is_in_whole_sentences_of_moderate_length(file):
    blocks = [" ".join(block.split()) for block in re.split(r"\n\s*\n", prose(file))]
    paragraphs = [block for block in blocks if block and not block.startswith(("#", "|", "!", "<", "**Look up:"))]
    sentences = [sentence for each in paragraphs for sentence in re.split(r"(?<=[.?:])\** ", each)]

    assert [each for each in paragraphs if not re.fullmatch(r"[^a-z].*[.?:]\**", each)] == []
    assert [each for each in sentences if len(each.split()) > MOST_WORDS] == []


@pytest.mark.parametrize("file", sorted((DOCS / "developing").glob("*.md")), ids=name_of)
def test_every_file_that_a_developers_page_names_exists(file):
    folders = (ROOT, ROOT / "service" / "tussle", ROOT / "module_manifest")
    named = re.findall(r"`([a-z_.][a-z0-9_.-]*/[a-z0-9_./-]*|[a-z_]+\.py)`", prose(file))

    assert [path for path in named if not any((folder / path).exists() for folder in folders)] == []
