"""Cards from JSON or YAML: gathering its texts by field, and finding the field with the words."""

import re
from collections import Counter, defaultdict
from typing import Literal, NamedTuple

from msgspec.structs import replace

from partynight.common.marking import N_
from partynight.decks.files.documents import Fields, Node, Text
from partynight.decks.files.headings import (
    holds_words,
    is_aside,
    is_theme,
    keeps_repeating,
    word_rank,
)
from partynight.decks.files.markup import looks_like_html, strip_html
from partynight.decks.files.readings import (
    TABLE_LIMITS,
    ImportedCard,
    ParseChoices,
    ParsedDeck,
    ParseOptions,
    RawCard,
    check_cards,
)
from partynight.files.messages import Message, Unreadable, excerpt
from partynight.files.tables import four_in_five

_CHOSEN = N_("The words come from “%(taken)s”. Others were left out, such as “%(other)s”.")
_SAMPLE = 200
_OFFERED = 50
# A place's roles or a word's forbidden words are this few. A category has more.
_SHORT_LIST = 12
_NO_CATEGORY = ("words", "cards", "categories", "tags", "languages", "authors")
_ID = re.compile(r"[\w-]*\d|\w+(?:\.\w+){2,}")


class _Source(NamedTuple):
    """Where texts stand: as a field's value, in lists, or as the keys at one depth."""

    kind: Literal["field", "list", "keys", "keys of lists"]
    name: str = ""
    depth: int = 0


_Columns = dict[_Source, list[Text]]


def read_tree(tree: Node, options: ParseOptions) -> ParsedDeck:
    columns = _columns_of(tree)
    sources = list(columns)
    column = options.column
    if column is None:
        column = sources.index(_guess(columns)) if sources else 0
    taken = [each for number, each in enumerate(sources) if column in (number, "all")]
    texts = sorted((text for each in taken for text in columns[each]), key=lambda text: text.line)
    if len(texts) > TABLE_LIMITS.rows:
        raise Unreadable(TABLE_LIMITS.refusal)
    labels = {each: _label(each, columns[each]) for each in (*sources[:_OFFERED], *taken[:1])}
    others = [label for each, label in labels.items() if each not in taken]
    note = taken and others and Message(_CHOSEN, {"taken": labels[taken[0]], "other": others[0]})
    return replace(
        check_cards(RawCard(line, ImportedCard(_plain(text))) for line, text in texts),
        notes=(note,) if note else (),
        used=ParseOptions(column=column),
        alternatives=ParseChoices(columns=tuple(labels[each] for each in sources[:_OFFERED])),
    )


def _plain(text: str) -> str:
    return strip_html(text) if looks_like_html(text) else text


def _label(source: _Source, texts: list[Text]) -> str:
    return excerpt(f"{source.name}: {texts[0].text}" if source.name else texts[0].text)


def _columns_of(tree: Node) -> _Columns:
    """The largest first, and otherwise in the file's order. Fields' own names are left out."""
    found: _Columns = defaultdict(list)
    _gather(tree, _Source("list"), 0, found)
    keys = (key for source in found if source.kind.startswith("keys") for key in found[source])
    uses = Counter(key.text for key in keys)
    columns: _Columns = defaultdict(list)
    for source, texts in found.items():
        if source.kind == "list" and _is_category(source.name, uses[source.name]):
            columns[_Source("list")] += texts
        elif not source.kind.startswith("keys") or _are_data(texts):
            columns[source] += texts
    return dict(sorted(columns.items(), key=lambda column: -len(column[1])))


def _is_category(name: str, uses: int) -> bool:
    """Categories' lists count as one. "Colours" is one, unless every record has its colours."""
    is_telling = word_rank(name) > 1 or is_aside(name)
    return not is_telling or (uses == 1 and name.lower() not in _NO_CATEGORY)


def _gather(node: Node, source: _Source, depth: int, found: _Columns) -> None:
    if isinstance(node, Text):
        if node.text:
            found[source].append(node)
    elif isinstance(node, list):
        in_list = _Source("list", source.name)
        is_of_texts = 2 * sum(isinstance(item, Text) for item in node) >= len(node)
        for item in node:
            _gather(_rejoined(item) if is_of_texts else item, in_list, depth, found)
    elif len(node.pairs) > 2 and all(_ID.fullmatch(key.text[:99]) for key, _ in node.pairs):
        _gather([value for _, value in node.pairs], source, depth, found)
    else:
        for key, value in node.pairs:
            found[
                _Source("keys of lists" if isinstance(value, list) else "keys", "", depth)
            ].append(key)
            _gather(value, _Source("field", key.text[:99]), depth + 1, found)


def _rejoined(item: Node) -> Node:
    """To YAML, a title with a colon in it is a mapping."""
    match item:
        case Fields([(key, Text(_, value))]) if not word_rank(key.text):
            return Text(key.line, f"{key.text}: {value}")
    return item


def _are_data(keys: list[Text]) -> bool:
    """Fields' names come again in each record, or say what they are."""
    names = {key.text for key in keys}
    are_headings = all(word_rank(name) or is_aside(name) or is_theme(name) for name in names)
    return four_in_five(len(names), len(keys)) and not are_headings


def _guess(columns: _Columns) -> _Source:
    """A field named for words; else keys or lists that outnumber the rest; else the likeliest."""
    samples = {each: [text for _, text in texts[:_SAMPLE]] for each, texts in columns.items()}
    usable = [each for each in columns if holds_words(samples[each]) and not is_aside(each.name)]
    # Roles repeat from place to place, but their lists still show what the keys are.
    repeating = {each for each in usable if each.kind == "field" and keeps_repeating(samples[each])}
    usable = [each for each in usable if each not in repeating] or usable
    if not usable:
        return next(iter(columns))
    size = {each: len(columns[each]) for each in usable}
    # One "word" among many texts is itself a word, such as the key of a dictionary.
    named = [each for each in usable if size[each] > 1 or size[usable[0]] <= 3]
    if sure := [each for each in named if word_rank(each.name) > 1]:
        return max(sure, key=lambda each: (word_rank(each.name), size[each]))
    lists, keys, owners, fields = (
        [each for each in usable if each.kind == kind]
        for kind in ("list", "keys", "keys of lists", "field")
    )
    records = size[fields[0]] if fields else 0
    if lists and size[lists[0]] > records:
        count = size[owners[0]] if owners else 0
        # Many keys with a short list each are places with their roles, and not categories.
        is_keyed = count > 2 and 1 <= size[lists[0]] / count < min(count, _SHORT_LIST)
        return owners[0] if is_keyed else lists[0]
    common = [each for each in fields if 2 * size[each] > records]
    likely = [each for each in common if word_rank(each.name) and each in named]
    if keys and size[keys[0]] >= records and not likely:
        return keys[0]
    return (likely or common or usable)[0]
