"""The odds of an action, a duel and a pile as JSON data, for the API and the command line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from tussle.odds import limits
from tussle.odds.actions import ActionOdds, odds_in
from tussle.odds.branches import Supplied
from tussle.odds.duel import DEFAULT_ROUNDS, DuelOdds, duel_between
from tussle.odds.pile import DEFAULT_SEED, DEFAULT_TRIALS, PileOdds, gather, pile_in
from tussle.odds.preparing import with_intents
from tussle.odds.scenario import Scenario, build_scenario
from tussle.odds.standing import Standing
from tussle.odds.summary import summarise
from tussle.odds.wording import Names, duel_labels, percent, pile_labels, rounds_in_words, standing_in_words
from tussle.rules import Action, Encounter, Undo
from tussle.rules.binding.presets import SnareKind
from tussle.rules.encounter import Checkpoint
from tussle.rules.maneuvers.table import Table

Data = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Premises:
    """The encounter and rules that a question assumes. `known_as` is the name to show: `name` or `public_name`."""

    encounter: Encounter = field(default_factory=Encounter)
    combatants: Sequence[Mapping[str, Any]] = ()
    rulings: Mapping[str, Any] | None = None
    options: Mapping[str, Any] | None = None
    tables: Mapping[str, Table] | None = None
    known_as: str = "name"
    snares: Mapping[str, SnareKind] | None = None

    def scenario(self, dice: Supplied = (), *, merged: bool = True) -> Scenario:
        combatants, rulings = (self.combatants, self.rulings) if merged else ((), None)
        return build_scenario(self.encounter, combatants, rulings, self.options, self.tables, dice, self.snares)

    def names(self, scenario: Scenario) -> Names:
        return lambda who: getattr(scenario.encounter.sheets[who].combatant, self.known_as)


def answer_action(
    premises: Premises, action: Action, dice: Supplied = (), checkpoint: Checkpoint | None = None
) -> Data:
    scenario = premises.scenario(dice, merged=not isinstance(action, Undo))
    odds, name = odds_in(scenario, action, dice, checkpoint), premises.names(scenario)
    title, summary = summarise(scenario, action, odds, dice, name)
    return {
        "outcomes": {outcome: float(chance) for outcome, chance in odds.outcomes.items()},
        "summary": f"{title}: {summary}" if title else summary,
        "short_summary": summary,
        "averaged": list(odds.averaged),
        "rows": _rows(odds, name),
        "blows": [{**blow._asdict(), "chance": float(chance)} for blow, chance in odds.blows.items()],
        "statuses": _statuses(odds),
        **({"expected": {each: float(count) for each, count in odds.expected.items()}} if odds.expected else {}),
        **({"trials": odds.trials} if odds.trials else {}),
    }


def answer_duel(
    premises: Premises,
    actor: str,
    target: str,
    rounds: int = DEFAULT_ROUNDS,
    intents: Mapping[str, str] | None = None,
    on_pin: Mapping[str, str] | None = None,
) -> Data:
    scenario = premises.scenario()
    duel, name = duel_between(scenario, actor, target, rounds, intents or {}, on_pin or {}), premises.names(scenario)
    lead_in, grab = ("", None) if duel.grab is None else (f"Grab {percent(duel.grab)}. If it lands, ", float(duel.grab))
    return {"method": "exact", **_clinch_answer(duel, duel_labels(duel.wrestlers, name), name, lead_in), "grab": grab}


def answer_pile(
    premises: Premises,
    target: str,
    joining: Iterable[str] = (),
    rounds: int = DEFAULT_ROUNDS,
    trials: int | None = None,
    seed: int = DEFAULT_SEED,
    intents: Mapping[str, str] | None = None,
    on_pin: Mapping[str, str] | None = None,
    progress: Callable[[], object] | None = None,
    served: bool = False,
) -> Data:
    scenario = with_intents(gather(premises.scenario(), target, joining), intents or {}, on_pin or {})
    trials = _served_trials(scenario, rounds, trials) if served else trials or DEFAULT_TRIALS
    pile, name = pile_in(scenario, target, rounds, trials, seed, progress), premises.names(scenario)
    answer = _clinch_answer(
        pile, pile_labels(pile.wrestlers, name), name, f"Estimate (±{ceil(pile.margin * 1000) / 10}%), "
    )
    for entry in answer["wrestlers"]:
        entry["pinned"] = pile.pinned[entry["id"]]
    return {"method": "estimate", **answer, "trials": trials, "seed": seed, "margin": pile.margin}


def _served_trials(scenario: Scenario, rounds: int, asked: int | None) -> int:
    wrestlers = len(scenario.encounter.stances)
    most = limits.SERVED_WRESTLER_ROUNDS // (wrestlers * rounds)
    if asked is not None and asked > most:
        raise limits.TooLarge(
            f"The limit for trials × wrestlers × rounds is {limits.SERVED_WRESTLER_ROUNDS:,}: "
            f"{wrestlers} wrestlers can have {most:,} trials of {rounds} rounds.",
            "trials",
        )
    return asked or min(most, DEFAULT_TRIALS)


def _clinch_answer(odds: DuelOdds | PileOdds, labels: dict[str, str], name: Names, lead_in: str) -> Data:
    rounds: Sequence[Standing[Any]] = odds.rounds
    when = rounds_in_words(len(rounds))
    return {
        "summary": f"{lead_in + when if lead_in else when.capitalize()}: {standing_in_words(odds.rounds[-1], labels)}",
        "averaged": list(odds.averaged),
        "wrestlers": [{**each._asdict(), "name": name(each.id)} for each in odds.wrestlers],
        "labels": labels,
        "rounds": [
            {"round": number, **{key: float(chance) for key, chance in standing._asdict().items()}}
            for number, standing in enumerate(rounds, 1)
        ],
    }


def _rows(odds: ActionOdds, name: Names) -> list[Data]:
    def worded(text: str, actor: str, target: str) -> str:
        return name(target).join(part.replace("{actor}", name(actor)) for part in text.split("{target}"))

    return [
        {**row._asdict(), "text": worded(row.text, row.actor, row.target), "chance": float(chance)}
        for row, chance in odds.rows.items()
    ]


def _statuses(odds: ActionOdds) -> dict[str, dict[str, float]]:
    gains: dict[str, dict[str, float]] = {}
    for (who, status), chance in odds.statuses.items():
        gains.setdefault(who, {})[status] = float(chance)
    return gains
