"""Drawing a stage, and remembering each screen's last, so that its poll gets only the edits."""

from threading import Lock
from typing import cast

from cachetools import LRUCache
from flask import current_app, request
from markupsafe import Markup

from partynight.db.locks import KeyedLock
from partynight.evenings.stage import Stage
from partynight.web.fragment_cache import draw, with_csrf
from partynight.web.fragments import Fragment
from partynight.web.rewording import using

MOST_SCREENS = 2000

_drawing = KeyedLock()
_screens_lock = Lock()


def whole_stage(stage: Stage) -> Markup:
    return Markup(with_csrf(_draw(stage).html()))


def stage_on_screen(stage: Stage) -> Fragment | None:
    """What the poll says that this viewer's screen has, if it asks for edits and we drew that.

    It is found by the viewer and not by the token, which could be someone else's.
    """
    with _screens_lock:
        token, drawn = _screens().get(_screen_of(stage), (None, None))
    claimed = request.args.get("seen"), request.args.get("tags")
    return drawn if drawn and claimed == (token, str(drawn.size + 1)) else None


def stage_edits(on_screen: Fragment, stage: Stage) -> str:
    return with_csrf(_draw(stage).edits_from(on_screen))


def _draw(stage: Stage) -> Fragment:
    template = "evenings/_stage.html" if stage.me else "evenings/_tv_stage.html"
    rewording = stage.adapter.rewording(stage.view) if stage.adapter and stage.view else None
    # A move wakes every phone at once, and each would draw what they share.
    with _drawing.take(stage.room.evening_id), using(rewording):
        drawn = draw(template, stage.language, stage=stage)
    with _screens_lock:
        _screens()[_screen_of(stage)] = stage.token, drawn
    return drawn


def _screen_of(stage: Stage) -> tuple[str, str | None]:
    return stage.room.evening_id, stage.me.id if stage.me else None


def _screens() -> LRUCache[tuple[str, str | None], tuple[str, Fragment]]:
    if "screens" not in current_app.extensions:
        current_app.extensions["screens"] = LRUCache(MOST_SCREENS)
    return cast(
        "LRUCache[tuple[str, str | None], tuple[str, Fragment]]", current_app.extensions["screens"]
    )
