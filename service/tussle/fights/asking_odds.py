"""Asking for the odds in a stored encounter, which does not change it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tussle.fights.access import name_field, refusals_as_problems, require_no_numbers, require_referee
from tussle.fights.loading import Loaded, load
from tussle.odds.answers import Data, Premises, answer_action, answer_duel, answer_pile
from tussle.presentation.notes import is_hidden
from tussle.problems import Problem
from tussle.rules import Setup, Undo
from tussle.rules.request import ActionRequest
from tussle.store import Store
from tussle.store.keys import Caller

# How a host runs a calculation, given its kind ("actions", "duels" or "piles") and the campaign that asks.
RunOdds = Callable[[str, Callable[[], Data], str], Data]


def run_here(kind: str, calculate: Callable[[], Data], campaign: str) -> Data:
    """The `RunOdds` of a host that has no other process."""
    return calculate()


class Odds(NamedTuple):
    """The three questions that a caller can ask about one encounter."""

    store: Store
    run: RunOdds
    caller: Caller
    encounter_id: str

    def of_action(self, request: ActionRequest) -> Data:
        loaded, checkpoint = self._load(request), None
        if isinstance(request.action, Undo):
            require_referee(self.caller)
            if revision := request.action.setup or loaded.stored.undo_top:
                with self.store.read() as connection:
                    undone = loaded.undoable(connection, revision)
                checkpoint = undone.checkpoint if undone else None
        self._require_all_seen(loaded, *request.action.parties)
        answer = partial(answer_action, action=request.action, dice=request.dice, checkpoint=checkpoint)
        return self._ask("actions", loaded, request, answer)

    def of_duel(self, question: Data) -> Data:
        return self._of_clinch("duels", answer_duel, question)

    def of_pile(self, question: Data) -> Data:
        return self._of_clinch("piles", partial(answer_pile, served=True), question)

    def _of_clinch(self, kind: str, answer: Callable[..., Data], question: Data) -> Data:
        given = {name: value for name, value in question.items() if value is not None}
        request = ActionRequest(Setup(), given.pop("combatants", ()), given.pop("rulings", {}))
        loaded = self._load(request)
        self._require_all_seen(loaded, given.get("actor"), given.get("target"))
        return self._ask(kind, loaded, request, partial(answer, **given))

    def _require_all_seen(self, loaded: Loaded, *parties: str | None) -> None:
        """Odds name the wrestlers, so those of a clinch with a hidden member are the referee's."""
        position = loaded.position
        members = {each for who in parties if who and who in position.stances for each in position.clinch(who)}
        if not self.caller.is_referee and any(is_hidden(position, position.encounter.sheets[who]) for who in members):
            raise Problem("forbidden", "These odds are for the referee.")

    def _load(self, request: ActionRequest) -> Loaded:
        loaded = load(self.store, self.caller.campaign, self.encounter_id)
        if not self.caller.is_referee and not loaded.position.options.public_odds:
            raise Problem("forbidden", 'Odds are for the referee, unless they turn on the option "public_odds".')
        require_no_numbers(self.caller, request)
        return loaded

    def _ask(self, kind: str, loaded: Loaded, request: ActionRequest, answer: Callable[[Premises], Data]) -> Data:
        encounter, rules, known_as = loaded.stored.encounter, loaded.rules, name_field(self.caller)
        premises = Premises(
            encounter, request.combatants, request.rulings, rules.options, rules.tables, known_as, rules.snares.kinds
        )
        with refusals_as_problems(self.caller, encounter, request):
            return self.run(kind, partial(answer, premises), self.caller.campaign)
