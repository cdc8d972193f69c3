"""Every message that a writer can meet is in the catalogue, and has its Chinese."""

import ast
import re
from string import Formatter

import polib
import pytest

from scripts.update_messages import MARKERS, marked_calls, source_files, used_messages
from spellgcn.messages import CATALOGUE

FOR_RESEARCHERS = re.compile(
    r"spellgcn/(?:training/|classify/|scoring/|export/|model/|gcn/|train\.py|confusion/tables\.py|corpora/(?!tables)"
    r"|cli/(?:train|classify|evaluate|score|export|label|download|reports)\b|llm/prompt\.py)"
)
SHOWS_TEXT = re.compile(
    r"\w*Error|HTTPException|print|input|way_out|\w+_extra|ArgumentParser|Parser|.*\.add_argument_group"
    r"|log\.(?:info|warning|error)|.*tally\.(?:note|skip)|.*skipped\.append|.*\.(?:unreadable|too_large)"
)
WORDED_ELSEWHERE = re.compile(
    r"Message|Place|Category|PageError"  # They hold both languages, or name a message of the page's own.
    r"|Field|log\.(?:debug|exception)|(?:Value|Attribute|Runtime|Key|Assertion)Error|re\.\w+"  # For programmers.
)
SENTENCE = re.compile(r"[A-Za-z']+ [^.\n]*[a-z})]\.(?: |$)")


@pytest.fixture(scope="module")
def files():
    return source_files()


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(str(CATALOGUE))


def fields(message):
    """Those of `str.format` and of argparse. The braces of a JSON example are none."""
    found = re.findall(r"\{\w*(?:![rs])?(?::[^{}]*)?\}|%(?:\(\w+\))?[sdr]|\{\{|\}\}", message)
    return sorted(set(found))


def bypasses(node, is_shown=False):
    """The English in `node` that does not go through the catalogue: any sentence, and any words that are shown."""
    if isinstance(node, ast.Assert) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    if isinstance(node, ast.Dict) and "description" in (getattr(key, "value", None) for key in node.keys):
        return  # The API's reference.
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(one.value) if isinstance(one, ast.Constant) else "{}" for one in parts)
        if SENTENCE.search(text) or (is_shown and re.search(r"[a-z]{2}[,:]? +[a-zA-Z{]|\} [a-z]{2}", text)):
            yield node.lineno, text
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.keyword) and node.arg == "help" and isinstance(node.value, ast.Constant):
        yield node.lineno, node.value.value
        return
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if WORDED_ELSEWHERE.fullmatch(name):
            return
        marked = [one for one in node.args[: MARKERS.get(name, 0)] if isinstance(one, ast.Constant)]
        children = [one for one in children if one not in marked]
        is_shown = is_shown or name in MARKERS or bool(SHOWS_TEXT.fullmatch(name))
    for child in children:
        yield from bypasses(child, is_shown or getattr(node, "arg", None) in ("help", "skipped"))


def test_the_catalogue_holds_just_the_messages_in_use(files, catalogue):
    """If this fails, run `python scripts/update_messages.py`."""
    used, held = ({(one.msgid, one.msgid_plural) for one in listed} for listed in (used_messages(files), catalogue))
    assert (used - held, held - used) == (set(), set())


def test_each_message_has_chinese_with_the_same_fields(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    for entry in catalogue:
        chinese = entry.msgstr or entry.msgstr_plural[0]
        assert chinese != entry.msgid
        assert fields(chinese) == fields(entry.msgid) == fields(entry.msgid_plural or entry.msgid), entry.msgid


def test_each_call_fills_the_fields_of_its_message(files):
    for name, tree in files.items():
        for call, texts in marked_calls(tree):
            if texts and call.func.id != "tr_later":
                given = {keyword.arg for keyword in call.keywords}
                wanted = {field for _, field, _, _ in Formatter().parse(texts[0]) if field and field.isidentifier()}
                assert given == wanted - ({"count"} if call.func.id == "tr_plural" else set()), (name, call.lineno)


def test_no_message_for_writers_bypasses_the_catalogue(files):
    for_writers = {name: tree for name, tree in files.items() if not FOR_RESEARCHERS.match(name)}
    assert [(name, *found) for name, tree in for_writers.items() for found in bypasses(tree)] == []


@pytest.mark.parametrize(
    "code",
    [
        'raise SpellGCNError(f"{path} is empty")',
        'raise SkippedError(tr("Empty. ") + way_out("exclude it", tr("Mend it.")))',
        'raise SpellGCNError(tr(f"{path} is empty"))',
        'raise SpellGCNError(tr("{name} failed.", name=model or "the model"))',
        'cause = f"There is no {path}."',
        'log.warning("skipped %s at once", path)',
        'self._tally.note(f"wrote {count}")',
        'skipped.append("no text layer")',
        'parser.add_argument("--json", help="JSON")',
    ],
)
def test_a_bypass_is_noticed(code):
    assert len(list(bypasses(ast.parse(code)))) == 1
