"""Following a duel from round to round, in whole numbers of ways, so that every chance is exact."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from tussle.odds import limits
from tussle.odds.binding_track import BindingTrack, Move
from tussle.odds.phases import Phase, Phases, Turn
from tussle.odds.scenario import Scenario
from tussle.odds.standing import Standing, neither_subdued

Grid = dict[int, dict[int, int]]  # The number of ways to reach each pair of states: the actor's, then the target's.
Moves = dict[int, Move]


class Chain:
    def __init__(self, scenario: Scenario, actor: str, target: str) -> None:
        self._phases = Phases(scenario, actor, target)
        self._rows, self._columns = BindingTrack(scenario.strengths(actor)), BindingTrack(scenario.strengths(target))
        self._all_ways = self._rows.all_ways * self._columns.all_ways
        self._settled: Counter[str] = Counter()
        self._grids: dict[Phase, Grid] = {}
        self._steps = 0
        stances = scenario.encounter.stances
        for row, column in product(
            self._rows.starts(stances[actor].binding), self._columns.starts(stances[target].binding)
        ):
            rolled = scenario.with_strengths(
                {actor: self._rows.states[row].least, target: self._columns.states[column].least}
            )
            self._grids[self._phases.phase(rolled, neither_subdued(rolled.position, target))] = {row: {column: 1}}

    def follow(self, rounds: int) -> Iterator[Standing[Fraction]]:
        for to_come in reversed(range(rounds)):
            before = self._steps
            self._play_round()
            if self._steps + (self._steps - before) * to_come > limits.DUEL_STEPS:
                message = f"This duel is past the limit of {limits.DUEL_STEPS:,} steps. Ask for fewer rounds."
                raise limits.TooLarge(message, "rounds")
            yield self._standing()

    def _play_round(self) -> None:
        grids, self._grids = self._grids, {}
        self._all_ways *= self._phases.all_ways
        self._settled = Counter({name: ways * self._phases.all_ways for name, ways in self._settled.items()})
        for phase, grid in grids.items():
            columns = {column for cells in grid.values() for column in cells}
            for turn in self._phases.turns(phase) if grid else ():
                self._play_turn(phase, turn, grid, columns)

    def _play_turn(self, phase: Phase, turn: Turn, grid: Grid, columns: set[int]) -> None:
        by_row, by_column = self._rows.moves(grid, *turn.changes[0]), self._columns.moves(columns, *turn.changes[1])
        for effects in product(by_row, by_column):
            down, across = by_row[effects[0]], by_column[effects[1]]
            if effects not in turn.results:
                examples = next(iter(down.values())).example, next(iter(across.values())).example
                turn.results[effects] = self._phases.result(phase, turn, examples)
            standing, following = turn.results[effects]
            if following is None:
                self._settled[standing] += turn.ways * _weigh(grid, down, across)
            else:
                self._spread(grid, down, across, turn.ways, self._grids.setdefault(following, {}))

    def _spread(self, grid: Grid, down: Moves, across: Moves, times: int, following: Grid) -> None:
        """The two wrestlers' dice are independent, so a row is moved across and then down, never cell by cell."""
        for row, move in down.items():
            if moved := self._across(grid[row], across):
                self._steps += len(moved) * len(move.ways)
                for to_row, ways in move.ways.items():
                    cells, factor = following.setdefault(to_row, defaultdict(int)), ways * times
                    for column, count in moved.items():
                        cells[column] += count * factor

    def _across(self, cells: dict[int, int], across: Moves) -> dict[int, int]:
        moved: dict[int, int] = defaultdict(int)
        for column, count in cells.items():
            if move := across.get(column):
                self._steps += len(move.ways)
                for to_column, ways in move.ways.items():
                    moved[to_column] += count * ways
        return moved

    def _standing(self) -> Standing[Fraction]:
        ways, rows, columns = self._settled.copy(), self._rows.weights, self._columns.weights
        for phase, grid in self._grids.items():
            for row, cells in grid.items():
                ways[phase.standing] += rows[row] * sum([count * columns[column] for column, count in cells.items()])
        return Standing(*(Fraction(ways[name], self._all_ways) for name in Standing._fields))


def _weigh(grid: Grid, down: Moves, across: Moves) -> int:
    return sum(
        move.weight * sum([count * across[column].weight for column, count in grid[row].items() if column in across])
        for row, move in down.items()
    )
