"""The scoreboard's pages. Each lies under a group, and is for its members."""

from flask.blueprints import BlueprintSetupState

from partynight.common.paging import Paging
from partynight.scores.charts import plot
from partynight.scores.pickers import short_list
from partynight.scores.points import team_totals
from partynight.scores.ratings import views as ratings
from partynight.scores.ratings.ladders import is_rated
from partynight.scores.results import placed_lines
from partynight.scores.views import pictures, plays, seasons
from partynight.scores.views.scoreboard import blueprint
from partynight.scores.wording import FACTS, SCORINGS

__all__ = ["blueprint"]

blueprint.register_blueprint(pictures.blueprint)
blueprint.register_blueprint(plays.blueprint)
blueprint.register_blueprint(ratings.blueprint)
blueprint.register_blueprint(seasons.blueprint)


@blueprint.record_once
def _for_the_macros(setup: BlueprintSetupState) -> None:
    setup.app.jinja_env.globals.update(
        FACTS=FACTS,
        SCORINGS=SCORINGS,
        Paging=Paging,
        is_rated=is_rated,
        placed_lines=placed_lines,
        plot=plot,
        short_list=short_list,
        team_totals=team_totals,
    )
