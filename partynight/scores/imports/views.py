"""Importing, for the owner: choose a file, look at the preview, confirm, and perhaps undo."""

from collections.abc import Iterator

from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import ngettext

from partynight.common.limits import LIST_BYTES
from partynight.common.refusal import Refusal
from partynight.db.jobs import take_turn
from partynight.files.messages import excerpt
from partynight.groups.access import changing_group, owner, owning
from partynight.groups.models import Player
from partynight.groups.uploads import content_of, mark_used, store_upload, translated, upload_in
from partynight.scores.imports.past import KEPT_FOR, imports_of, undone_in
from partynight.scores.imports.preview import ImportPreview, ScoreFile, preview_of
from partynight.scores.imports.restoring import plan_restoration, restore_import
from partynight.scores.imports.storing import ImportPlan, plan_import, store_import
from partynight.scores.imports.undoing import import_in, pack_import, undo_import
from partynight.web.protection.sizes import accepts
from partynight.web.responses import error_response, form_page, redirect_303

blueprint = Blueprint("score_imports", __name__, url_prefix="/groups/<group_id>/scores/imports")


@blueprint.route("", methods=["GET", "POST"])
@accepts(LIST_BYTES)
def bring(group_id: str) -> ResponseReturnValue:
    me = owner(group_id)
    if chosen := request.files.get("file"):
        take_turn()
        file = ScoreFile(excerpt(chosen.filename or ""), chosen.read())
        with changing_group(group_id):
            upload = store_upload(group_id, file)
        return redirect_303(url_for(".preview", group_id=group_id, upload_id=upload.id))
    past = {"imports": imports_of(group_id), "undone": undone_in(group_id), "days": KEPT_FOR.days}
    return form_page("scores/imports/bring.html", me=me, **past)


@blueprint.route("/<upload_id>", methods=["GET", "POST"])
def preview(group_id: str, upload_id: str) -> ResponseReturnValue:
    me = owner(group_id)
    try:
        upload = upload_in(group_id, upload_id)
        if upload.outcome_id:
            return redirect_303(url_for("scores.scores", group_id=group_id))
        shown = preview_of(me.group, content_of(upload, ScoreFile), request.form)
    except Refusal as refusal:
        flash(refusal.message, "error")
        return redirect_303(url_for(".bring", group_id=group_id))
    if "confirm" not in request.form:
        return _show(me, shown)
    try:
        return _import(upload_id, shown) if shown.is_ready else (_show(me, shown), 422)
    except Refusal as refusal:
        return _show(me, shown, refusal.message), 422


@blueprint.post("/<import_id>/undo")
def undo(group_id: str, import_id: str) -> Response:
    owner(group_id)
    take_turn()
    source = import_in(group_id, import_id)
    packed = pack_import(source) if source else None
    with owning(group_id):
        undone = undo_import(group_id, import_id, packed)
    flash(_("The import was undone.") if undone else _("That import was undone already."))
    return redirect_303(url_for(".bring", group_id=group_id))


@blueprint.post("/<import_id>/restore")
def bring_back(group_id: str, import_id: str) -> Response:
    me = owner(group_id)
    take_turn()
    if undone := next((each for each in undone_in(group_id) if each.id == import_id), None):
        plan = plan_restoration(me.group, undone)
        with owning(group_id) as me:
            restore_import(plan, me)
    elif not import_in(group_id, import_id):
        gone = _("That import can no longer be brought back. Import its file again.")
        return error_response(gone, 404, back=url_for(".bring", group_id=group_id))
    flash(_("The import was brought back."))
    return redirect_303(url_for(".bring", group_id=group_id))


def _show(me: Player, shown: ImportPreview, refused: str | None = None) -> str:
    page = "scores/imports/preview.html"
    return render_template(page, me=me, shown=shown, refused=refused, say=translated)


def _import(upload_id: str, shown: ImportPreview) -> Response:
    plan = plan_import(shown.group, shown.matching)
    with changing_group(plan.group_id) as me:
        upload = upload_in(plan.group_id, upload_id)
        # A second tap may have been waiting for the lock.
        if not upload.outcome_id:
            mark_used(upload, store_import(plan, shown.file_name, me))
    flash(" ".join(_outcome(plan)))
    return redirect_303(url_for("scores.scores", group_id=plan.group_id))


def _outcome(plan: ImportPlan) -> Iterator[str]:
    if plays := len(plan.plays):
        yield ngettext("%(num)d play was imported.", "%(num)d plays were imported.", plays)
    if filled := len(plan.matching.details):
        yield ngettext(
            "%(num)d play got its missing details.",
            "%(num)d plays got their missing details.",
            filled,
        )
    if (games := len(plan.new_games)) and not plays:
        yield ngettext(
            "%(num)d game was added to the shelf.", "%(num)d games were added to the shelf.", games
        )
