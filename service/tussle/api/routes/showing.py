"""What players' links and the overlay show."""

from typing import Any

from marshmallow import fields

from tussle.api.blueprint import Blueprint
from tussle.api.context import caller, referee, store
from tussle.api.schemas.base import Strict, Text
from tussle.api.schemas.replies import about, listing
from tussle.fights import showing
from tussle.presentation.public_shapes import only
from tussle.rules.limits import ID_LENGTH

blueprint = Blueprint("Showing", __name__, url_prefix="/v1")


class ShowRequestSchema(Strict):
    encounter = Text(ID_LENGTH, required=True, allow_none=True, metadata=about("With null, players see none."))


_SHOWING = listing("Showing", encounter=fields.String(required=True, allow_none=True))
_CAMPAIGN = listing(
    "Campaign",
    cursor=fields.Integer(required=True, metadata=about("The feed's latest cursor.")),
    epoch=fields.String(required=True, metadata=about("The feed's epoch.")),
    settings=fields.String(required=True, metadata=about("Opaque. It changes with the options and the tables.")),
    players_see=fields.String(required=True, allow_none=True, metadata=about("The encounter that links follow now.")),
    follows_play=fields.Boolean(required=True, metadata=about("The referee has not said what to show.")),
)


@blueprint.get("/showing", reply=_SHOWING, public=only("encounter"))
def get_showing() -> dict[str, Any]:
    """Name the encounter that the referee is showing to the players"""
    return {"encounter": showing.shown(store(), caller().campaign)}


@blueprint.put("/showing", body=ShowRequestSchema(), example={"encounter": "crypt"}, reply=_SHOWING)
def set_showing(given: dict[str, Any]) -> dict[str, Any]:
    """Show an encounter to the players

    From then on, links stay on what is shown, and chat webhooks pass over set-up in any other encounter.
    """
    showing.show(store(), referee().campaign, given["encounter"])
    return given


@blueprint.delete("/showing")
def follow_play() -> None:
    """Let links follow whichever encounter is being played, as they do at first"""
    showing.follow_play(store(), referee().campaign)


@blueprint.get("/campaign", reply=_CAMPAIGN, public=only("cursor", "epoch", "settings", "players_see", "follows_play"))
def show_campaign() -> dict[str, Any]:
    """Tell a screen whether it is out of date, in one small reply"""
    return showing.describe_campaign(store(), caller().campaign)
