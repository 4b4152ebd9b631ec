"""A result as tables of text, which every output shares."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from zhaiyao.experiment.results import BASELINE, Pair, Point, Result, Rounds, Sweep, System
from zhaiyao.scoring import extractiveness
from zhaiyao.scoring.statistics import Difference, Estimate

SIGNIFICANCE = 0.05
TRAINED_MARK = "†"


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    name_columns: int = 1  # how many columns on the left hold names, not figures
    best_cells: Collection[tuple[int, int]] = ()  # by row and column

    @property
    def widest_figure(self) -> int:
        """In characters."""
        return max((len(cell) for row in self.rows for cell in row[self.name_columns :]), default=0)


class Tables:
    def __init__(self, result: Result, translate: Callable[[str], str] = str) -> None:
        self._result = result
        self._translate = translate

    def every(self) -> list[Table]:
        """For plain text, which has each pair in full on the first metric only."""
        keys = self._result.keys
        tables = [self.overview(), *map(self.metric, keys), self.extractiveness(), self.pairs(keys[0])]
        if len(keys) > 1:
            tables.append(self.differences())
        tables += [self.agreement(), *map(self.sweep, self._result.sweeps), self.winners()]
        return [table for table in tables if table.rows]

    def metric_name(self, key: str) -> str:
        metric, unit = key.split()
        return f"ROUGE-{metric.removeprefix('rouge')} ({self._translate(unit)})"

    def score_name(self, key: str) -> str:
        return f"{self.metric_name(key)} {self._measure_name()}"

    def overview(self) -> Table:
        result = self._result
        rows = []
        for system in result.systems:
            means = [_points(result.estimate(system, key)) for key in result.keys]
            lengths = [f"{system.characters:.0f}", f"{system.sentences:.1f}"]
            time = "" if system.microseconds is None else f"{system.microseconds:.0f}"
            rows.append([name_of(system), *means, *lengths, time, _rounds(system.rounds)])
        best = {
            (result.systems.index(system), column)
            for column, key in enumerate(result.keys, 1)
            for system in result.best(key)
        }
        header = [
            *self._words("system"),
            *self._short_names(),
            *self._words("characters, sentences, µs, rounds"),
        ]
        return Table(f"ROUGE {self._measure_name()} × 100", header, rows, best_cells=best)

    def metric(self, key: str) -> Table:
        result = self._result
        over_baseline = {pair.first: pair for pair in result.pairs if pair.second == BASELINE}
        rows = []
        for system in result.systems:
            scores = system.scores[key]
            estimates = map(str, (scores.precision, scores.recall, scores.f1))
            competes = (
                system.name in result.plan.best_among if result.plan.best_among else not system.is_oracle
            )
            best_on = str(scores.best) if competes else ""
            tested = (
                self._tested(over_baseline[system.name], key) if system.name in over_baseline else ["", ""]
            )
            rows.append(
                [name_of(system), *estimates, _interval(result.estimate(system, key)), best_on, *tested]
            )
        header = self._words("system, precision, recall, F1, 95% interval, best on, over lead, p")
        return Table(self.metric_name(key), header, rows)

    def extractiveness(self) -> Table:
        found = {system.name: system.extractiveness for system in self._result.systems}
        found[self._translate("the references")] = self._result.references
        rows = [[name, *figures.cells()] for name, figures in found.items() if figures]
        header = list(map(self._translate, ["system", *extractiveness.COLUMNS]))
        return Table(self._translate("How much is copied from the article"), header, rows)

    def pairs(self, key: str) -> Table:
        rows = []
        for pair in self._result.pairs:
            contest = pair.contests[key]
            counts = map(str, (contest.wins, contest.losses))
            rows.append(
                [*self._names(pair), *self._tested(pair, key), _interval(contest.difference), *counts]
            )
        header = self._words("first, second, difference, p, 95% interval, wins, losses")
        return Table(f"{self._translate('Pairs')}: {self.metric_name(key)}", header, rows, name_columns=2)

    def differences(self) -> Table:
        rows = []
        for pair in self._result.pairs:
            gaps = [_gain(test.difference) + self._mark(pair, key) for key, test in pair.contests.items()]
            rows.append([*self._names(pair), *gaps])
        header = [*self._words("first, second"), *self._short_names()]
        return Table(self._translate("Pairs: the difference on each metric"), header, rows, name_columns=2)

    def agreement(self) -> Table:
        rows = []
        for pair in self._result.pairs:
            if found := pair.agreement:
                counts = (found.both, found.only_first, found.only_second, found.neither)
                on_right = "" if found.kappa_on_right is None else f"{found.kappa_on_right:.3f}"
                cells = ["" if count is None else str(count) for count in counts]
                rows.append([*self._names(pair), f"{found.kappa:.3f}", on_right, *cells])
        header = self._words("first, second, κ, κ on right, both right, only first, only second, neither")
        return Table(self._translate("Pairs: agreement on sentences"), header, rows, name_columns=2)

    def sweep(self, sweep: Sweep) -> Table:
        rows = []
        for point in sweep.points:
            means = map(_points, point.scores.values())
            rows.append([_label(point), *means, f"{point.characters:.0f}", _rounds(point.rounds)])
        title = self._translate("{method}: {settings}, on the {tuning:,} tuning documents of {all:,}").format(
            method=sweep.method,
            settings=", ".join(sweep.points[0].settings),
            tuning=self._result.documents - self._result.held_out,
            all=self._result.documents,
        )
        header = [*self._words("settings"), *self._short_names(), *self._words("characters, rounds")]
        return Table(title, header, rows, best_cells={(sweep.winner, 1)})

    def winners(self) -> Table:
        rows = []
        for sweep in self._result.sweeps:
            best = sweep.points[sweep.winner]
            means = map(_points, (best.scores[self._result.keys[0]], sweep.held_out))
            is_unfair = best.trained_on or self._result.system(sweep.method).trained_on
            p = f"{sweep.gain.p_value:.4f}{_mark(sweep.gain, bool(is_unfair))}"
            rows.append([sweep.method, _label(best), *means, _gain(sweep.gain), p, _interval(sweep.gain)])
        title = f"{self._translate('Winners, checked on held-out documents')} ({self._result.held_out})"
        header = self._words("system, best settings, tuning, held out, gain there, p, 95% interval")
        return Table(title, header, rows, name_columns=2)

    def _words(self, names: str) -> list[str]:
        return [self._translate(name) for name in names.split(", ")]

    def _measure_name(self) -> str:
        return self._translate(self._result.plan.measure.replace("f1", "F1"))

    def _short_names(self) -> list[str]:
        return [self.metric_name(key).removeprefix("ROUGE-") for key in self._result.keys]

    def _names(self, pair: Pair) -> list[str]:
        return [name_of(self._result.system(name)) for name in (pair.first, pair.second)]

    def _tested(self, pair: Pair, key: str) -> list[str]:
        difference = pair.contests[key].difference
        return [_gain(difference), f"{difference.p_value:.4f}{self._mark(pair, key)}"]

    def _mark(self, pair: Pair, key: str) -> str:
        is_unfair = any(self._result.system(name).trained_on for name in (pair.first, pair.second))
        return _mark(pair.contests[key].difference, is_unfair)


def name_of(system: System) -> str:
    return system.name + TRAINED_MARK * bool(system.trained_on)


def _label(point: Point) -> str:
    return point.label + TRAINED_MARK * bool(point.trained_on)


def _mark(difference: Difference, is_unfair: bool) -> str:
    """A model that was fitted to the documents earns no star."""
    return TRAINED_MARK if is_unfair else "*" * (difference.p_value < SIGNIFICANCE)


def _points(estimate: Estimate) -> str:
    return f"{100 * estimate.mean:.2f}"


def _gain(difference: Difference) -> str:
    return f"{100 * difference.mean:+.2f}"


def _interval(estimate: Estimate) -> str:
    return f"[{100 * estimate.low:.2f}, {100 * estimate.high:.2f}]"


def _rounds(rounds: Rounds | None) -> str:
    return f"{rounds.median:g} (≤ {rounds.most})" if rounds else ""
