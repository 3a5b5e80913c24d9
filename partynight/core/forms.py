"""Form fields that every feature shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask_babel import gettext as _
from wtforms import Field, StringField, ValidationError
from wtforms.form import BaseForm

from partynight.core.limits import NAME_LENGTH
from partynight.core.refusal import NotAllowed, Refusal
from partynight.core.text import tidy


class LineField(StringField):
    """One tidied line. Too long is an error, never a cut, so there is no `maxlength`."""

    data: str

    def __init__(
        self, label: str, longest: int = NAME_LENGTH, required: bool = True, **options: Any
    ) -> None:
        super().__init__(label, filters=[lambda text: tidy(text or "")], **options)
        self.longest = longest
        self.flags.required = required

    def pre_validate(self, form: BaseForm) -> None:
        if self.flags.required and not self.data:
            raise ValidationError(_("This can't be empty. Type a name."))
        if len(self.data) > self.longest:
            raise ValidationError(
                _(
                    "That is too long: it has %(length)d characters, and the limit is %(limit)d.",
                    length=len(self.data),
                    limit=self.longest,
                )
            )


@contextmanager
def refusals_on(field: Field) -> Iterator[None]:
    """Show a refusal beside the field that caused it, keeping what was typed."""
    try:
        yield
    except NotAllowed:
        raise
    except Refusal as refusal:
        field.errors = [*field.errors, refusal.message]
