"""JSON and YAML as lists, mappings and texts. YAML's parser reads both, and knows their lines.

The tree is built from the parser's events. So no tag makes an object, no alias is expanded into
a list, and `no` and `007` stay words.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from partynight.common.marking import N_
from partynight.decks.files.readings import TABLE_LIMITS
from partynight.files.messages import Message, Unreadable, excerpt
from partynight.files.tables import four_in_five, one_line_end

MOST_DEPTH = 30

_DAMAGED = N_(
    "Line %(line)s of this JSON or YAML is damaged (%(detail)s). Fix it, or paste the words, one "
    "on each line."
)
_TOO_DEEP = Message(
    N_("This JSON or YAML is nested too deeply to be a list of words. Paste the words instead.")
)

_SAMPLE = 20_000
# Lists also come out of programs, with comments and as `const words = [...];`.
_COMMENT = re.compile(r"""^[ \t]*+//.*|(?<=["'],)[ \t]*+//[^"\n]*+$""", re.MULTILINE)
_ASSIGNMENT = re.compile(r"^[\w.: \[\]]{1,80}= *+(?=[\[{])", re.MULTILINE)
_GAP = r"(?:\s++|\#.*+){0,60}+"
_JSON_START = re.compile(
    rf"""{_GAP}(?: (?:\[{_GAP})++ (?:["'{{]|\]\s*\Z|\d+\s*,)
                 | \{{{_GAP} (?:"[^"\n]*"|'[^'\n]*'|\w+) \s*:(?!:) )""",
    re.VERBOSE,
)
_NEXT_VALUE = re.compile(rf"(?<=[\]}}]);?(?=[ \t]*+\n{_GAP}[\[{{])")
_SURROGATES = re.compile(r"\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

_KEY = r"[^\s:,;|][^:,;|\t\n]{0,80}:"
_YAML_LINE = re.compile(rf"\s|-(?: |$)|{_KEY}(?: |$)")
# No plain list has an indented field, or a word's field after a bullet.
_YAML_RECORD = re.compile(rf"^ ++(?!- ){_KEY}(?: |$)|^ *- (?:word|name|term|text): ", re.MULTILINE)
_YAML_LIST = re.compile(
    rf"""\A---\n|^{_KEY}(?: [\[&]|\n *- )|^ *- (?:["'{{]|\[[^\]]*,)""", re.MULTILINE
)


class Text(NamedTuple):
    line: int
    text: str


class Fields(NamedTuple):
    """A mapping. Its keys may repeat."""

    pairs: list[tuple[Text, "Node"]]


Node = Text | Fields | list["Node"]


def parse_document(text: str) -> Node | None:
    """The tree, or None if the text is neither JSON nor YAML."""
    sample = _without_code(_cleaned(text[:_SAMPLE]))
    if _JSON_START.match(sample):
        return _parse(_as_flow(_cleaned(text)))
    lines = [line for line in sample.split("\n") if line.strip(" -") and line[0] != "#"]
    if not four_in_five(sum(bool(_YAML_LINE.match(line)) for line in lines), len(lines)):
        return None
    is_records = _YAML_RECORD.search(sample)
    if not (is_records or _YAML_LIST.search(sample)):
        return None
    try:
        return _parse(_cleaned(text))
    except Unreadable:
        if is_records:
            raise
        return None  # Markdown's bullets look much the same.


def _cleaned(text: str) -> str:
    """With one kind of line end and nothing that the parser refuses, once it fits the limits."""
    if max(map(text.count, "\n\r,")) > TABLE_LIMITS.cells:
        raise Unreadable(TABLE_LIMITS.refusal)
    return _UNPRINTABLE.sub("", one_line_end(text, TABLE_LIMITS).lstrip("\ufeff"))


def _without_code(text: str) -> str:
    return _ASSIGNMENT.sub("", _COMMENT.sub("", text))


def _as_flow(text: str) -> str:
    """JSON as YAML reads it, on the same lines. The brackets allow one value after another."""
    body = _NEXT_VALUE.sub(",", _without_code(text).rstrip("; \t\n"))
    return "[ " + _SURROGATES.sub(lambda pair: json.loads(f'"{pair[0]}"'), body) + "\n]"


def _parse(text: str) -> Node:
    try:
        return _tree(yaml.parse(text, yaml.CBaseLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        line = min(line, text.removesuffix("\n]").count("\n") + 1)
        detail = excerpt(error.problem or "")
        raise Unreadable(Message(_DAMAGED, {"line": line, "detail": detail})) from error


def _tree(events: Iterator[yaml.Event]) -> Node:
    open_nodes: list[list[Node]] = [[]]
    anchored: dict[str | None, str] = {}
    for count, event in enumerate(events):
        if count > TABLE_LIMITS.cells:
            raise Unreadable(TABLE_LIMITS.refusal)
        line = event.start_mark.line + 1 if event.start_mark else 0
        match event:
            case yaml.ScalarEvent():
                is_null = not event.style and event.value in ("null", "~")
                anchored[event.anchor] = "" if is_null else event.value.strip()
                open_nodes[-1].append(Text(line, anchored[event.anchor]))
            case yaml.AliasEvent():
                open_nodes[-1].append(Text(line, anchored.get(event.anchor, "")))
            case yaml.CollectionStartEvent():
                if len(open_nodes) > MOST_DEPTH:
                    raise Unreadable(_TOO_DEEP)
                open_nodes.append([])
            case yaml.SequenceEndEvent():
                items = open_nodes.pop()
                open_nodes[-1].append(items)
            case yaml.MappingEndEvent():
                items = open_nodes.pop()
                pairs = zip(items[::2], items[1::2], strict=True)
                open_nodes[-1].append(Fields([(k, v) for k, v in pairs if isinstance(k, Text)]))
    return open_nodes[0]
