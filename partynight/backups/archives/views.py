"""A group as one file: download it, and open it elsewhere."""

from flask import Blueprint, Response, flash, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from wtforms import FileField, HiddenField

from partynight.accounts.login import (
    current_account,
    get_or_create_account,
    log_in,
    require_account,
)
from partynight.backups.archives.exporting import archive_of
from partynight.backups.archives.opening import open_archive, read_archive
from partynight.common.limits import ARCHIVE_BYTES
from partynight.common.refusal import NotAllowed, Refusal
from partynight.db.base import new_id
from partynight.db.jobs import take_turn
from partynight.db.writes import writing
from partynight.evenings.made_cards import undoable_card_games
from partynight.evenings.saving import end_undo
from partynight.groups.access import owner
from partynight.groups.forms import NameForm
from partynight.groups.uploads import read_file
from partynight.settings import settings
from partynight.web.forms import PageForm, refusals_on
from partynight.web.protection.sizes import accepts
from partynight.web.responses import download, form_page, redirect_303

blueprint = Blueprint("archives", __name__)


class ArchiveForm(PageForm):
    file = FileField(_l("The group's archive"))
    token = HiddenField(default=new_id)


@blueprint.get("/groups/<group_id>/archive.zip")
def archive(group_id: str) -> Response:
    group = owner(group_id).group
    name = f"{group.name} {group.today()}.zip"
    with_decks = request.args.get("decks") != "no"
    if undoable_card_games(group_id):
        # The archive has their unplayed cards.
        with writing(group_id):
            for match in undoable_card_games(group_id):
                end_undo(match)
    take_turn()  # It is built in memory.
    return download(archive_of(group, with_decks=with_decks), name, "application/zip")


@blueprint.route("/groups/open", methods=["GET", "POST"])
@accepts(ARCHIVE_BYTES)
def open_group() -> ResponseReturnValue:
    if not settings().signup_is_open:
        raise NotAllowed(
            _(
                "Visitors can't add groups to this partynight. Whoever runs it can restore your "
                "group with the command “partynight group open”."
            )
        )
    if current_account() is None:
        return _ask_for_name()
    form = ArchiveForm()
    if request.method == "POST" and "name" in request.form:
        return redirect_303(url_for(".open_group"))  # The first step, sent twice.
    if form.validate_on_submit():
        with refusals_on(form.file):
            upload = request.files.get("file")
            if not upload:
                raise Refusal(_("Choose the archive first."))
            # Until its turn comes, the upload waits on disk.
            checked = read_file(lambda: read_archive(upload.read()))
            with writing():
                me = open_archive(checked, require_account(), form.token.data or new_id())
            flash(
                _(
                    "%(group)s has been restored, and you are %(name)s. The others tap their own "
                    "names when they join your next evening.",
                    group=me.group.name,
                    name=me.name,
                )
            )
            return redirect_303(url_for("groups.people", group_id=me.group_id))
    return form_page("backups/open_archive.html", form=form, account=require_account())


def _ask_for_name() -> ResponseReturnValue:
    """Ask a newcomer's name first, because only someone who is logged in may upload."""
    form = NameForm()
    if not form.validate_on_submit():
        return form_page("backups/open_archive.html", form=form, account=None)
    with writing():
        account = get_or_create_account(form.name.data)
    log_in(account)
    return redirect_303(url_for(".open_group"))
