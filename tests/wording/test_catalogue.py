"""The source itself: which texts are marked, and that each gets its holes filled."""

import ast
import re
from string import Formatter

import pytest

from companion.resources import PACKAGE
from companion.wording import language
from tests.support import pseudo
from tools.messages import MARKERS, TEMPLATE, extract, template_text

SOURCES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}
# The command line stays English, SQL is no language, and the cards' own words are only read.
NOT_FOR_PLAYERS = ("cli.py", "public.py", "webbuild/", "server/startup.py", "storage/migrations.py")
NOT_FOR_PLAYERS += ("photo/tickets/lines.py", "photo/tickets/models.py")
# Errors that only a programmer meets, in code or in a board's files.
FOR_PROGRAMMERS = re.compile(
    r"(Value|Type|Attribute|Runtime|NotImplemented|Board|Content)Error|SystemExit|TypeVar|require"
    r"|reading|logger\.\w+|connection\.exec_driver_sql|_ask"
)


# Markup, HTTP headers, Unicode categories, font families, and errors of Flet's that are recognised.
NO_WORDS = re.compile(
    r"<.*|\w+(-\w+)+|Cc|Cs|Body|Strong|Label|Display|Session closed|An attempt to fetch destroyed.*"
    r"|yyyy-mm-dd hh:mm|Stemmer|English"  # a language's own name is never translated
)


def marked_calls():
    for tree in SOURCES.values():
        for call in ast.walk(tree):
            marked = isinstance(call, ast.Call) and ast.unparse(call.func) in MARKERS
            if marked and isinstance(call.args[0], ast.Constant):
                yield call.func.id, call


def test_the_template_is_up_to_date():
    assert TEMPLATE.read_text("utf-8") == template_text(), "run python -m tools.messages"


def test_every_marked_message_is_extracted():
    catalogue = extract()

    def is_extracted(marker, texts):
        return (
            catalogue.get(*reversed(texts[:2])) if marker == "pgettext" else texts[0] in catalogue
        )

    texts = [(marker, [getattr(a, "value", None) for a in c.args]) for marker, c in marked_calls()]
    assert len(texts) > 500
    assert [args[0] for marker, args in texts if not is_extracted(marker, args)] == []


def test_every_hole_of_a_message_is_filled():
    unfilled = []
    for marker, call in marked_calls():
        given = {keyword.arg for keyword in call.keywords} | (
            {"n"} if marker == "ngettext" else set()
        )
        texts = [argument.value for argument in call.args[:2]]
        holes = {hole for text in texts for _, hole, _, _ in Formatter().parse(text) if hole}
        if marker != "N_" and None not in given and not holes <= given:
            unfilled.append(texts)
    assert unfilled == []


def unmarked_texts(node):
    """Yield the constants that look like English: a capitalised word, or two words in a row."""
    exports = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
    if (
        exports
        or isinstance(node, ast.Assert)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    ):
        return
    annotations = [getattr(node, name, None) for name in ("annotation", "returns")]
    children = [child for child in ast.iter_child_nodes(node) if child not in annotations]
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if FOR_PROGRAMMERS.fullmatch(name):
            return
        if name in MARKERS:
            children = [child for child in children if not isinstance(child, ast.Constant)]
    text = node.value if isinstance(node, ast.Constant) else None
    if isinstance(text, str) and re.search(r"^\W*[A-Z][a-z]+\b|\b[a-z]{2,} [a-z]{2,}\b", text):
        yield text
    for child in children:
        yield from unmarked_texts(child)


def test_no_english_in_the_source_is_left_unmarked():
    """This reaches the branches that the tour in the pseudo-language does not."""
    found = {
        text
        for name, tree in SOURCES.items()
        if not name.startswith(NOT_FOR_PLAYERS)
        for text in unmarked_texts(tree)
    }
    assert {text for text in found if not NO_WORDS.fullmatch(text)} == set()


@pytest.mark.parametrize("layer", ["board/", "rules/", "scoring/", "table/", "history/"])
def test_the_layers_of_facts_mark_no_message(layer):
    trees = [tree for name, tree in SOURCES.items() if name.startswith(layer)]
    names = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    assert trees
    assert not names & {"ngettext", "pgettext", "translate", "N_"}
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    assert not any(ast.unparse(call.func) == "_" for call in calls)


def test_the_pseudo_language_is_accented_and_40_per_cent_longer():
    for message in filter(lambda message: isinstance(message.id, str) and message.id, extract()):
        english, longer = (
            re.sub(r"\{.*?\}", "", t) for t in (message.id, pseudo.pseudo(message.id))
        )
        assert 1.4 * len(english) - 0.001 <= len(longer) <= 1.4 * len(english) + 1
        assert not re.search("[A-Za-z]", longer)


@pytest.mark.usefixtures("in_pseudo")
@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [
        ([], "en"),
        (["EO-xx"], "eo"),
        (["tlh", " eo"], "eo"),
        (["en-GB", "eo"], "en"),
        (["../eo"], "en"),
    ],
)
def test_a_device_gets_the_first_of_its_languages_that_there_is(wanted, chosen):
    assert language.choose_language(wanted) == chosen


def test_what_fills_a_hole_stays_text():
    assert language._("{name} joins", name="{name.__class__} {") == "{name.__class__} { joins"
