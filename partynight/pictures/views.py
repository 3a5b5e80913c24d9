from flask import Blueprint, Response, abort, render_template

from partynight.pictures.bundled import bundled_names, bundled_svg
from partynight.pictures.icons import icon_names, icon_svg
from partynight.pictures.references import bundled_name, bundled_url, is_icon, picture_url
from partynight.web.assets import asset

blueprint = Blueprint("pictures", __name__)
blueprint.add_app_template_global(bundled_url)
blueprint.add_app_template_global(bundled_name)
blueprint.add_app_template_global(picture_url)
blueprint.add_app_template_global(is_icon)


@blueprint.get("/art/<name>.svg")
def bundled(name: str) -> Response:
    if name in icon_names():
        return asset(icon_svg(name), "image/svg+xml")
    if name not in bundled_names():
        abort(404)
    return asset(bundled_svg(name), "image/svg+xml")


@blueprint.get("/credits")
def credits() -> str:
    return render_template("pictures/credits.html")
