"""The Roles tab, one set's page, and the builder."""

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from partynight.common.limits import NAME_LENGTH
from partynight.common.refusal import Refusal
from partynight.db.base import new_id
from partynight.games.werewolf.gentle import rewording_for
from partynight.games.werewolf.roles import named_sets, store
from partynight.games.werewolf.roles.forms import SetForm
from partynight.games.werewolf.roles.models import CustomRole, SavedSet
from partynight.games.werewolf.roles.wording import TEMPLATE_GLOBALS
from partynight.games.werewolf.rules.shipped_sets import SIZES
from partynight.groups.access import changing_group, member
from partynight.groups.models import Player
from partynight.groups.trash import in_trash, sweep
from partynight.web.forms import conflicts_on
from partynight.web.responses import form_page, redirect_303

blueprint = Blueprint("role_sets", __name__, url_prefix="/groups/<group_id>/role-sets")
blueprint.before_request(sweep)
for wording in (*TEMPLATE_GLOBALS, named_sets.set_title, named_sets.suggested_sets, rewording_for):
    blueprint.add_app_template_global(wording)


@blueprint.get("")
def index(group_id: str) -> str:
    me = member(group_id)
    asked = request.args.get("in_play", type=int) or named_sets.likely_in_play(me, None)
    return render_template(
        "games/werewolf/roles/index.html",
        me=me,
        in_play=min(max(asked, SIZES[0]), SIZES[-1]),
        sizes=SIZES,
        sets=named_sets.role_sets_for(group_id),
        is_deal_only=named_sets.is_deal_only,
        custom_roles=named_sets.custom_roles(group_id),
        deleted_sets=in_trash(SavedSet, group_id),
        deleted_roles=in_trash(CustomRole, group_id),
    )


@blueprint.get("/new")
def new(group_id: str) -> Response:
    member(group_id)
    return redirect_303(
        url_for(".build", group_id=group_id, set_id=new_id(), copy=request.args.get("copy"))
    )


@blueprint.get("/<set_id>")
def show(group_id: str, set_id: str) -> str:
    me = member(group_id)
    named = named_sets.role_set_named(group_id, set_id) or abort(404)
    return render_template(
        "games/werewolf/roles/set.html",
        me=me,
        named=named,
        saved=None if named.is_shipped else store.find(SavedSet, group_id, set_id),
        verdict=named_sets.verdict_on(named.role_set, named_sets.likely_in_play(me, named)),
    )


@blueprint.get("/<set_id>/print")
def sheets(group_id: str, set_id: str) -> str:
    """The set as cards to cut out, with Villagers for the number that is likely to play."""
    me = member(group_id)
    named = named_sets.role_set_named(group_id, set_id) or abort(404)
    role_set = named.role_set
    if not named_sets.is_deal_only(role_set):
        role_set = role_set.filled(named_sets.likely_in_play(me, named) + role_set.spare_cards)
    return render_template(
        "games/werewolf/roles/print.html",
        me=me,
        named=named,
        roles=[cards.role for cards in role_set.cards for _copy in range(cards.count)],
        paper="letter" if request.args.get("paper") == "letter" else "a4",
    )


@blueprint.get("/<set_id>/edit")
def build(group_id: str, set_id: str) -> str:
    me = member(group_id)
    form = _opening_form(me, store.find(SavedSet, group_id, set_id))
    return render_template("games/werewolf/roles/builder.html", me=me, set_id=set_id, form=form)


@blueprint.post("/<set_id>/edit")
def save(group_id: str, set_id: str) -> ResponseReturnValue:
    me = member(group_id)
    form = SetForm(named_sets.roles_for(group_id))
    # Without a script, Enter in the search box must search, and not save.
    if "adjust" in request.form or ("enter" in request.form and form.filter.q.data):
        form.adjust(request.form.get("adjust", ""))
        return render_template("games/werewolf/roles/builder.html", me=me, set_id=set_id, form=form)
    if form.validate_all():
        with conflicts_on(form, form.version):
            with changing_group(group_id):
                _save_set(group_id, set_id, form)
            return redirect_303(_after_saving(group_id, set_id))
    return form_page("games/werewolf/roles/builder.html", me=me, set_id=set_id, form=form)


@blueprint.post("/<set_id>/delete")
def delete(group_id: str, set_id: str) -> Response:
    with changing_group(group_id):
        saved = store.find(SavedSet, group_id, set_id) or abort(404)
        store.discard(saved, request.form.get("edition", type=int))
    return redirect_303(url_for(".index", group_id=group_id))


@blueprint.post("/<set_id>/restore")
def undo_delete(group_id: str, set_id: str) -> Response:
    with changing_group(group_id):
        saved = store.find(SavedSet, group_id, set_id) or abort(404)
        _restore_set(saved, request.form.get("edition", type=int))
    return redirect_303(url_for(".index", group_id=group_id))


def _opening_form(me: Player, saved: SavedSet | None) -> SetForm:
    """The saved set, or a copy of another, or else the suggestion for tonight's number."""
    source_id = saved.id if saved else request.args.get("copy", "")
    source = named_sets.role_set_named(me.group_id, source_id)
    if source is None and (saved or "copy" in request.args):
        abort(404)
    in_play = named_sets.likely_in_play(me, source)
    form = SetForm(named_sets.roles_for(me.group_id), obj=saved, in_play=in_play)
    form.start_from(source.role_set if source else form.suggestion)
    if source and not saved:
        form.name.data = _("Copy of %(name)s", name=source.name)[:NAME_LENGTH]
        form.game_name.data = source.game_name
    return form


def _after_saving(group_id: str, set_id: str) -> str:
    if "invent" in request.form:
        builder = url_for(".build", group_id=group_id, set_id=set_id)
        return url_for("custom_roles.new", group_id=group_id, next=builder)
    return url_for(".show", group_id=group_id, set_id=set_id)


def _save_set(group_id: str, set_id: str, form: SetForm) -> None:
    # Only Classic's name is kept back: a group's set may be older than a shipped one.
    store.require_free_name(form.name.data, [_("Classic")])
    store.save(SavedSet, group_id, set_id, form.version.data, form.columns())


def _restore_set(saved: SavedSet, version: int | None) -> None:
    for role in in_trash(CustomRole, saved.group_id):
        if role.id in saved.counts:
            raise Refusal(_("Bring back %(role)s first: this set uses it.", role=role.name))
    store.restore(saved, version)
