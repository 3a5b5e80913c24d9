"""BoardGameGeek's plays XML: one page, or several pasted one after another."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml.expatreader import DefusedExpatParser
from msgspec import Struct

from partynight.common.limits import HISTORY_PLAYS
from partynight.common.marking import N_
from partynight.files.messages import Message, Skipped, Unreadable, excerpt
from partynight.scores.files import contents
from partynight.scores.files.dates import certain_date
from partynight.scores.files.gathering import NOT_A_DATE, gather
from partynight.scores.files.limits import SHARED_LINES, check_counts
from partynight.scores.files.names import ANONYMOUS, Namesakes, folded, namesakes_note
from partynight.scores.files.readings import RawPlay, ReadOptions, ScoreReading, UnusablePlay
from partynight.scores.files.records import ImportedPlay, ImportedPlayer
from partynight.scores.files.values import flag_of, is_open_sum, sum_of

_DEEPEST = 50
_MOST_NAMES = 1_000
_USED = ("id", "date", "quantity", "incomplete", "nowinstats", "location", "length")
# With those of an item and a player, and the site's own bookkeeping.
_NOT_MISSED = {
    *_USED,
    *("name", "username", "score", "win", "color", "startposition"),
    *("userid", "objecttype", "objectid", "value"),
}
_LABELS = {
    "seats": contents.SEATS,
    "new": contents.FIRST_TIME,
    "rating": contents.RATINGS,
    "boardgameexpansion": N_("that the game is an expansion"),
}
# Each page may have these, and XML allows them only at the start of a file.
_PROLOGUE = re.compile(rb"<\?xml\s[^<>]{0,200}>|<!DOCTYPE\s[^<>\[]{0,200}>")
_HUGE_TAG = re.compile(rb"<[^<]{1000000}")
# The site's answers to a request with no token, to an unknown name, and to too many requests.
_REFUSAL = re.compile(
    r"Unauthorized\W*(See\W.{0,100}using_the_xml_api|\Z)"
    r"|<(errors?|message)\b|class=.messagebox error",
    re.IGNORECASE,
)
_HTML = re.compile(r"<(!DOCTYPE )?html\b", re.IGNORECASE)

_ENTITIES = N_("This XML declares entities, which is unsafe. Download the plays again.")
_DAMAGED = N_("This XML is damaged or incomplete at line %(line)s. Download the plays again.")
_NOT_BGG = N_("There are no plays in this XML: it is not a list of plays from BoardGameGeek.")
_ERROR_PAGE = N_(
    "This is an error page from BoardGameGeek, with no plays in it. Its API now refuses most "
    "requests that have no token. “Where do I get my file?”, on the import page, says what to do."
)
_WEB_PAGE = N_(
    "This is a saved web page, and not a list of plays. If it is from BoardGameGeek, the site "
    "may have refused the request. “Where do I get my file?”, on the import page, says what to do."
)
_INCOMPLETE = N_("This play is marked as incomplete on BoardGameGeek.")
_NOT_COUNTED = N_("This play is left out of the win statistics on BoardGameGeek.")
_QUANTITY = N_("Plays logged with a quantity above 1, which count once each: %(count)s.")
_MORE_PAGES = N_(
    "BoardGameGeek has %(total)s plays, and this file has %(count)s. A page holds 100: "
    "paste the other pages after this one."
)


class _XmlPlay(Struct):
    attributes: dict[str, str]
    game: str = ""
    players: list[ImportedPlayer] = []
    open_sums: list[int] = []
    comments: list[str] = []


class _Pages(ContentHandler):
    """Keeps only what a play needs, since a tree of the whole file could fill the memory."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[_XmlPlay] = []
        self.totals: list[int] = []
        self._path: list[str] = []
        self._names: set[str] = set()
        self.renamed: set[str] = set()
        self._namesakes = Namesakes()
        self._players = 0
        self.left_out = contents.LeftOut(_LABELS)
        self._unread: set[str] = set()
        self._player = lru_cache(maxsize=SHARED_LINES)(_player)

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._path.append(name)
        self._names.update(attrs.keys(), [name])
        # The parser itself remembers every open tag, and every name that it has met.
        if len(self._path) > _DEEPEST or len(self._names) > _MOST_NAMES:
            raise Unreadable(Message(_NOT_BGG))
        if name == "plays":
            self.totals.append(_count(attrs.get("total", "")))
        elif name == "play":
            self.entries.append(_XmlPlay({key: attrs[key] for key in _USED if key in attrs}))
            self._namesakes = Namesakes()
        elif name == "item" and "play" in self._path:
            self.entries[-1].game = attrs.get("name", "")
        elif name == "player" and "play" in self._path:
            self._add_player(self.entries[-1], attrs)
        if "play" in self._path:
            self._note_unread(attrs)
        check_counts(len(self.entries), self._players)

    def endElement(self, name: str) -> None:  # noqa: N802
        self._path.pop()
        if name == "play" and self._unread:
            self.left_out.add(self._unread)
            self._unread = set()

    def characters(self, content: str) -> None:
        if self._path[-2:] == ["play", "comments"]:
            self.entries[-1].comments.append(content)

    def _note_unread(self, attrs: AttributesImpl) -> None:
        for name, value in attrs.items():
            if name not in _NOT_MISSED and value not in ("", "0"):
                self._unread.add(name)
            elif name == "startposition" and value not in ("", "0", "1"):
                self._unread.add("seats")
            elif (name, value) == ("value", "boardgameexpansion"):
                self._unread.add(value)

    def _add_player(self, entry: _XmlPlay, attrs: AttributesImpl) -> None:
        name = attrs.get("name", "").strip() or attrs.get("username", "").strip()
        known = None if folded(name) in ("", folded(ANONYMOUS)) else self._namesakes.add(name)
        if known and known != name:
            self.renamed.add(known)
        score = attrs.get("score", "")
        if is_open_sum(score):
            entry.open_sums.append(len(entry.players))
        win, started = attrs.get("win", ""), attrs.get("startposition") == "1"
        entry.players.append(self._player(known, score, win, attrs.get("color"), started))
        self._players += 1


def refuse_error_page(head: str) -> None:
    """Refuse what the site answers in place of plays, saved as text, XML or a web page."""
    is_markup = head.lstrip().startswith("<")
    if "<play " in head or not (is_markup or head.strip().count("\n") == 0):
        return
    if _REFUSAL.search(head):
        raise Unreadable(Message(_ERROR_PAGE))
    if is_markup and _HTML.search(head):
        raise Unreadable(Message(_WEB_PAGE))


def read_bgg(text: bytes, options: ReadOptions) -> ScoreReading:
    pages = _parse(text)
    if not (pages.totals or pages.entries):
        raise Unreadable(Message(_NOT_BGG))
    return gather("bgg", _plays(pages.entries), options).with_notes(_notes(pages))


def _parse(text: bytes) -> _Pages:
    # The parser would refuse these too, but could not say why.
    if b"<!ENTITY" in text:
        raise Unreadable(Message(_ENTITIES))
    if _HUGE_TAG.search(text):
        raise Unreadable(Message(_NOT_BGG))
    pages, parser = _Pages(), DefusedExpatParser(forbid_dtd=True)
    parser.setContentHandler(pages)
    try:
        for part in (b"<pages>", _PROLOGUE.sub(b"", text, count=HISTORY_PLAYS), b"</pages>"):
            parser.feed(part)
        parser.close()
    except SAXParseException as error:
        raise Unreadable(Message(_DAMAGED, {"line": error.getLineNumber() or 1})) from error
    return pages


def _player(
    name: str | None, score: str, win: str, colour: str | None, started: bool
) -> ImportedPlayer:
    return ImportedPlayer(
        name or ANONYMOUS,
        anonymous=name is None,
        score=sum_of(score, "."),
        won=bool(flag_of(win)),
        # People put a colour, a faction or a role here, and seldom a team.
        role=colour,
        started=started,
    )


def _plays(entries: list[_XmlPlay]) -> Iterator[RawPlay | Skipped]:
    for position, entry in enumerate(entries, 1):
        try:
            yield RawPlay(position, _play(entry), open_sums=tuple(entry.open_sums))
        except UnusablePlay as broken:
            yield Skipped(position, broken.reason, excerpt(entry.game))


def _play(entry: _XmlPlay) -> ImportedPlay:
    attributes = entry.attributes
    if flag_of(attributes.get("incomplete", "")):
        raise UnusablePlay(_INCOMPLETE)
    if flag_of(attributes.get("nowinstats", "")):
        raise UnusablePlay(_NOT_COUNTED)
    if not (date := certain_date(attributes.get("date", ""))):
        raise UnusablePlay(NOT_A_DATE, text=excerpt(attributes.get("date", "")))
    return ImportedPlay(
        key=f"bgg:{attributes['id'].strip()}" if attributes.get("id") else "",
        date=date,
        game=entry.game,
        players=tuple(entry.players),
        note="".join(entry.comments),
        location=attributes.get("location", ""),
        minutes=_count(attributes.get("length", "")),
    )


def _notes(pages: _Pages) -> Iterator[Message]:
    plays = [entry.attributes for entry in pages.entries]
    if repeated := sum(_count(play.get("quantity", "")) > 1 for play in plays):
        yield Message(_QUANTITY, {"count": repeated})
    if pages.renamed:
        yield namesakes_note(sorted(pages.renamed))
    count = len({play.get("id") or position for position, play in enumerate(plays)})
    if (total := max(pages.totals, default=0)) > count:
        yield Message(_MORE_PAGES, {"total": total, "count": count})
    yield from pages.left_out.notes(contents.OF_PLAYS)


def _count(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0
