"""Works out from a scene's results what each round of its combat should do, and checks that it did."""

from dataclasses import dataclass

WRESTLING = {"grappling", "held", "suffocating"}


@dataclass
class Played:
    result: dict
    round: int  # The tracker's round when it was played.
    after_wrestling: bool
    resolves: int | None = None  # The tracker's round that it resolved.


class Tracker:
    def __init__(self):
        self.standing, self.wrestling, self.paused = [], False, False

    def follow(self, step, results, round, notices):
        """`step` is None if it was taken on another scene. `round` is the tracker's after the step."""
        kind = step and step.kind
        ended = step.details.get("round") if kind in ("advance", "restart") else None
        if ended == 0:
            self.standing = []
        resolved, first, wrestling = self._resolved(), self._first_round(), self.wrestling
        rolled = [played for result in results if (played := self._note(result, round or 0))]
        assert len(rolled) <= (1 if ended or kind == "end_round" else 0), "a round was resolved too often"

        if kind == "end_round" and rolled and round:
            due = min(round, max([first, *(each + 1 for each in resolved)]))
            assert (due in resolved) == any(title == "End Round" for _, title in step.asked)
            rolled[0].resolves = None if due in resolved else due
        elif ended and rolled:
            assert ended not in resolved, f"round {ended} was resolved twice"
            assert ended >= first or not wrestling, f"round {ended} passed before the wrestling began"
            rolled[0].resolves = ended
        elif ended and wrestling and ended >= first and ended not in resolved:
            # A player is told nothing of wrestling that they cannot see, so the referees' notices count for them.
            told = notices.values() if step.seat.user in ("brand", "cora") else [notices[step.seat]]
            assert any(f"round {ended} was not resolved" in each for some in told for each in some), "it was silent"

    def _note(self, result, round):
        """Returns the action if it rolled a round."""
        kind, played = result["action"]["type"], Played(result, round, self.wrestling)
        rolled = kind == "end_round" and not self.paused
        if kind == "undo":
            self.standing = [each for each in self.standing if each.result["id"] != result["undoes_id"]]
        elif kind != "setup":
            self.standing.append(played)
        self.wrestling = any(WRESTLING.intersection(token["statuses"]) for token in result["tokens"].values())
        self.paused = result["paused"]
        return played if rolled else None

    def _since(self, is_start):
        starts = [place for place, played in enumerate(self.standing) if is_start(played)]
        return self.standing[starts[-1] :] if starts else None

    def _resolved(self):
        fight = self._since(lambda played: played.result["action"]["type"] == "end_fight") or self.standing
        return {played.resolves for played in fight if played.resolves}

    def _first_round(self):
        """The earliest round in which the present wrestling was played."""
        bout = self._since(lambda played: played.result["action"]["type"] == "end_fight" or not played.after_wrestling)
        if not bout:
            return 1
        return max(1, min(played.round for played in bout if played is bout[0] or "actor" in played.result["action"]))
