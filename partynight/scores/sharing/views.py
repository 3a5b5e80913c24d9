"""The poster, the downloads, and the read-only links to tables."""

from urllib.parse import urlencode

from flask import Blueprint, Response, flash, make_response, render_template, request, url_for
from flask_babel import gettext as _

from partynight.common.text import tidy
from partynight.groups.access import member, owning
from partynight.groups.naming import group_title
from partynight.scores.sharing.exporting import as_csv, as_json
from partynight.scores.sharing.links import (
    COLUMNS,
    fixed_arguments,
    link_with,
    links_of,
    links_to,
    make_link,
    revoke_link,
    shared_table,
)
from partynight.scores.sharing.poster import Poster
from partynight.web.address import reachable_url
from partynight.web.protection.guessing import SHARE_KEY, guarded
from partynight.web.responses import download, redirect_303

blueprint = Blueprint("sharing", __name__)


@blueprint.app_template_global()
def link_address(key: str) -> str:
    return reachable_url(url_for("sharing.linked_standings", key=key))


@blueprint.get("/groups/<group_id>/scores/share")
def poster(group_id: str) -> str:
    me = member(group_id)
    return render_template(
        "scores/sharing/poster.html",
        me=me,
        poster=Poster(group_title(me.group.name), shared_table(me.group, request.args)),
        arguments=fixed_arguments(me.group, request.args),
        links=links_to(me.group, request.args),
    )


@blueprint.get("/groups/<group_id>/scores/export")
def export(group_id: str) -> str:
    me = member(group_id)
    return render_template("scores/sharing/export.html", me=me, links=links_of(me.group))


@blueprint.get("/groups/<group_id>/plays.csv")
def plays_csv(group_id: str) -> Response:
    group = member(group_id).group
    return download(as_csv(group), f"{group.name}.csv", "text/csv")


@blueprint.get("/groups/<group_id>/plays.json")
def plays_json(group_id: str) -> Response:
    group = member(group_id).group
    return download(as_json(group), f"{group.name}.json", "application/json")


@blueprint.post("/groups/<group_id>/scores/link")
def link(group_id: str) -> Response:
    with owning(group_id) as me:
        make_link(me.group, request.args)
    return _back_to_its_page(group_id)


@blueprint.post("/groups/<group_id>/scores/link/revoke")
def revoke(group_id: str) -> Response:
    with owning(group_id) as me:
        # The form names the link, so that resending it doesn't revoke a newer one.
        revoke_link(me.group, tidy(request.form.get("key", "")))
    flash(_("That link no longer works."))
    return _back_to_its_page(group_id)


@blueprint.get("/standings/<key>")
@guarded(SHARE_KEY)
def linked_standings(key: str) -> Response:
    """The same for everyone who has the link, logged in or not."""
    headers = {"X-Robots-Tag": "noindex"}
    link = link_with(tidy(key))
    if link is None:
        return make_response(render_template("scores/sharing/dead_link.html"), 404, headers)
    table = shared_table(link.group, link.arguments)
    page = render_template("scores/sharing/linked.html", group=link.group, table=table)
    return make_response(page, headers)


def _back_to_its_page(group_id: str) -> Response:
    """A form on a Share page names its table in the address."""
    if arguments := {name: request.args[name] for name in COLUMNS if name in request.args}:
        return redirect_303(f"{url_for('.poster', group_id=group_id)}?{urlencode(arguments)}")
    return redirect_303(url_for(".export", group_id=group_id))
