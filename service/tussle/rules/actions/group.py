"""Several actions as one revision, with one card and one undo (X6). This rule is Tussle's own."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from tussle.rules import limits
from tussle.rules.actions.base import Action
from tussle.rules.errors import InvalidInput, Refusal
from tussle.rules.fields import GroupMember, ListOf
from tussle.rules.play import Play
from tussle.rules.position import Position

NEEDS_AN_ACTOR = "Each action in a group needs an actor."


class Group(Action):
    type = "group"
    events = {"group.skipped": "An action of `actor` in a group was skipped with the refusal `code`, worded as `text`."}

    actions: Annotated[Sequence[Action], ListOf(GroupMember(), limits.GROUP, least=2)]

    @property
    def members(self) -> Sequence[Action]:
        return self.actions

    def to_dict(self) -> dict[str, Any]:
        return {"type": self.type, "actions": [member.to_dict() for member in self.actions]}

    def validate(self, position: Position) -> None:
        super().validate(position)
        for index, member in enumerate(self.actions):
            if not isinstance(member, Action) or member.parties[0] is None:
                raise InvalidInput(NEEDS_AN_ACTOR, "actions", index)

    def take_each(self, play: Play, take: Callable[[Play, Action], str]) -> str:
        """This takes the place of `perform`, since each member is checked and judged when its turn comes."""
        refusals = []
        for index, member in enumerate(self.actions):
            try:
                member.validate(play)
            except InvalidInput as error:
                raise error.within("action", "actions", index) from None
            try:
                play.outcomes.append(take(play, member))
            except Refusal as refusal:
                refusals.append(refusal)
                play.outcomes.append(refusal.code)
                target = refusal.target or member.parties[1]
                play.tell("group.skipped", member.parties[0], target, code=refusal.code, text=refusal.wording)
        if len(refusals) == len(self.actions):
            raise refusals[0]
        return "done"
