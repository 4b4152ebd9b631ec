"""A result as tables of text, which every output shares."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from zhaiyao.experiment.results import Result, Rounds, Sweep
from zhaiyao.scoring.statistics import Difference, Estimate

Translate = Callable[[str], str]


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def metric_name(key: str, _: Translate) -> str:
    metric, unit = key.split()
    return f"ROUGE-{metric.removeprefix('rouge')} ({_(unit)})"


def overview(result: Result, _: Translate) -> Table:
    header = [_("system"), *(metric_name(key, _).removeprefix("ROUGE-") for key in result.keys)]
    rows = []
    for system in result.systems:
        means = [
            f"{100 * getattr(scores, result.plan.measure).mean:.2f}" for scores in system.scores.values()
        ]
        time = "" if system.microseconds is None else f"{system.microseconds:.0f}"
        rows.append(
            [
                system.name,
                *means,
                f"{system.characters:.0f}",
                f"{system.sentences:.1f}",
                time,
                _rounds(system.rounds),
            ]
        )
    return Table(
        f"ROUGE {_(result.plan.measure)} × 100",
        [*header, *map(_, ("characters", "sentences", "µs", "rounds"))],
        rows,
    )


def by_metric(result: Result, _: Translate) -> Iterator[Table]:
    over_lead = {pair.first: pair.contests for pair in result.pairs if pair.second == "lead"}
    header = ["system", "precision", "recall", "f1", "95% interval", "best on", "over lead", "p"]
    for key in result.keys:
        rows = []
        for system in result.systems:
            scores, contests = system.scores[key], over_lead.get(system.name)
            parts = [
                str(scores.precision),
                str(scores.recall),
                str(scores.f1),
                _interval(getattr(scores, result.plan.measure)),
            ]
            rows.append(
                [
                    system.name,
                    *parts,
                    str(scores.best),
                    *(_tested(contests[key].difference) if contests else ["", ""]),
                ]
            )
        yield Table(metric_name(key, _), list(map(_, header)), rows)


def by_pair(result: Result, _: Translate) -> Table:
    header = [
        "first",
        "second",
        "difference",
        "p",
        "wins",
        "losses",
        "κ",
        "both right",
        "only first",
        "only second",
    ]
    rows = []
    for pair in result.pairs:
        contest, found = pair.contests[result.keys[0]], pair.agreement
        agreed = (
            [f"{found.kappa:.3f}", *map(str, (found.both, found.only_first, found.only_second))]
            if found
            else [""] * 4
        )
        rows.append(
            [
                pair.first,
                pair.second,
                *_tested(contest.difference),
                str(contest.wins),
                str(contest.losses),
                *agreed,
            ]
        )
    return Table(f"{_('Pairs')}: {metric_name(result.keys[0], _)}", list(map(_, header)), rows)


def sweep_table(result: Result, sweep: Sweep, _: Translate) -> Table:
    header = [
        _("settings"),
        *(metric_name(key, _).removeprefix("ROUGE-") for key in result.keys),
        _("characters"),
        _("rounds"),
    ]
    rows = [
        [
            point.label,
            *(f"{100 * e.mean:.2f}" for e in point.scores.values()),
            f"{point.characters:.0f}",
            _rounds(point.rounds),
        ]
        for point in sweep.points
    ]
    return Table(f"{sweep.method}: {', '.join(sweep.points[0].settings)}", header, rows)


def winners(result: Result, _: Translate) -> Table:
    header = ["system", "best settings", "tuning", "held out", "gain there", "p", "95% interval"]
    rows = []
    for sweep in result.sweeps:
        best = sweep.points[sweep.winner]
        means = (f"{100 * estimate.mean:.2f}" for estimate in (best.scores[result.keys[0]], sweep.held_out))
        rows.append([sweep.method, best.label, *means, *_tested(sweep.gain), _interval(sweep.gain)])
    return Table(
        f"{_('Winners, checked on held-out documents')} ({result.held_out})", list(map(_, header)), rows
    )


def every_table(result: Result, _: Translate = str) -> list[Table]:
    sweeps = [sweep_table(result, sweep, _) for sweep in result.sweeps]
    tables = [overview(result, _), *by_metric(result, _), by_pair(result, _), *sweeps, winners(result, _)]
    return [table for table in tables if table.rows]


def _tested(difference: Difference) -> list[str]:
    return [f"{100 * difference.mean:+.2f}", f"{difference.p_value:.4f}" + "*" * (difference.p_value < 0.05)]


def _interval(estimate: Estimate) -> str:
    return f"[{100 * estimate.low:.2f}, {100 * estimate.high:.2f}]"


def _rounds(rounds: Rounds | None) -> str:
    return f"{rounds.median:g} (≤ {rounds.most})" if rounds else ""
