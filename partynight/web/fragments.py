"""HTML as a list of tags, and the edits that turn one such list into another.

A tag here runs from an element's `<` to the next element's, so a browser can cut its own copy in
the same places. Edits are HTML with two kinds of mark, which `edits.js` fills in:

    <@12,40>         the 40 old tags from number 12 on
    <@12 id="new">   old tag 12, with these attributes changed
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate, count, repeat

from markupsafe import Markup

# Below this many characters, copying a fragment into its parent costs less than referring to it.
LARGE = 400

_TAG = re.compile(r"<[a-z#][^<]*(?:<(?![a-z#])[^<]*)*")
_ATTRIBUTE = re.compile(r'\s([\w-]+)="([^"]*)"')


class Fragment:
    """Drawn HTML. Large fragments inside it are shared, so each is stored and compared once."""

    def __init__(self, html: str, known: Mapping[str, "Fragment"]) -> None:
        """`known` has the fragment for each reference in `html`."""
        first = _TAG.search(html)
        self._before = str(html)[: first.start() if first else None]
        self.tags: list[str] = _TAG.findall(html)
        # The last tag runs on into whatever follows the fragment, so it belongs to the parent.
        self._last = self.tags.pop() if self.tags else ""
        self.inner = {tag: known[tag] for tag in known.keys() & self.tags}
        sizes = {tag: inner.size for tag, inner in self.inner.items()}
        self.starts = list(accumulate(map(sizes.get, self.tags, repeat(1)), initial=0))
        self.size: int = self.starts[-1]

    def refer(self) -> tuple[str, Markup]:
        """A reference to it, and what stands for it in a parent. Users' text can't have a `<`."""
        reference = f"<#{blake2b(''.join(self.tags).encode(), digest_size=16).hexdigest()}>"
        return reference, Markup(self._before + reference + self._last)

    def html(self) -> str:
        return self._joined() + self._last

    def edits_from(self, old: "Fragment") -> str:
        return "".join(_edits(old, self, 0)) + self._last

    def _joined(self) -> str:
        inner = {tag: each._joined() for tag, each in self.inner.items()}
        return "".join(map(inner.get, self.tags, self.tags))


def _edits(old: Fragment, new: Fragment, first: int) -> Iterator[str]:
    """Go through both in step. Where they differ, pick up again at any old tag that is equal.

    `first` is the number that the old fragment's first tag has on the screen.
    """
    places, starts = dict(zip(old.tags, count())), old.starts
    kept = at = 0
    for tag in new.tags:
        was = old.tags[at] if at < len(old.tags) else ""
        if tag == was:
            at += 1
            continue
        if kept < at:
            yield f"<@{first + starts[kept]},{starts[at] - starts[kept]}>"
        if tag in places:
            kept, at = places[tag], places[tag] + 1
            continue
        if tag not in new.inner:
            changed = _changed_attributes(was, tag)
            yield f"<@{first + starts[at]}{changed}>" if changed else tag
        elif old.inner:
            if was not in old.inner:
                at = min((abs(places[each] - at), places[each]) for each in old.inner)[1]
            yield _shared_edits(old.inner[old.tags[at]], new.inner[tag], first + starts[at])
        else:
            yield new.inner[tag]._joined()
        kept = at = at + 1
    if kept < at:
        yield f"<@{first + starts[kept]},{starts[at] - starts[kept]}>"


@lru_cache(maxsize=256)
def _shared_edits(old: Fragment, new: Fragment, first: int) -> str:
    """Most phones at a table need the same edits to a fragment that they share."""
    return "".join(_edits(old, new, first))


@lru_cache(maxsize=256)
def _changed_attributes(old: str, new: str) -> str:
    """The attributes that have new values, if nothing else differs."""
    was, now = _ATTRIBUTE.split(old), _ATTRIBUTE.split(new)
    if was[0::3] != now[0::3] or was[1::3] != now[1::3]:
        return ""
    values = zip(now[1::3], was[2::3], now[2::3], strict=True)
    changed = "".join(f' {name}="{value}"' for name, before, value in values if value != before)
    return "" if ">" in changed else changed
