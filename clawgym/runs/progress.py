"""How far a run has come, on the terminal."""

from dataclasses import dataclass

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from clawgym.messages import printable


@dataclass(slots=True)
class Tally:
    """Over all the runs of a command, what earlier commands stored included."""

    planned: int = 0
    scored: int = 0
    passed: int = 0
    unscored: int = 0
    not_run: int = 0
    cost: float | None = 0.0

    def spend(self, cost: float | None) -> None:
        self.cost = None if self.cost is None or cost is None else self.cost + cost


class Display:
    """A bar on standard error if that is a terminal, and notices there in any case."""

    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn("done, {task.description}"),
            TimeRemainingColumn(),
            TextColumn("left"),
            console=self._console,
            disable=not self._console.file.isatty(),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
            speed_estimate_period=600,
        )
        self._told: set[str] = set()

    def start(self, tally: Tally) -> None:
        self._task = self._bar.add_task("", total=tally.planned, completed=tally.scored)
        self.show(tally)
        self._bar.start()

    def show(self, tally: Tally) -> None:
        if self._bar.disable:
            return
        parts = [f"{tally.passed:,} passing"]
        parts += [f"{tally.unscored:,} unscored"] * bool(tally.unscored)
        parts += ["cost unknown," if tally.cost is None else f"${tally.cost:,.2f},"]
        self._bar.update(
            self._task,
            total=tally.planned - tally.not_run,
            completed=tally.scored + tally.unscored,
            description=", ".join(parts),
        )

    def tell(self, notice: str, kind: str | None = None) -> None:
        """Of several notices of one kind, only the first is printed."""
        if kind is None or (kind not in self._told and len(self._told) < 10):
            self._console.out(printable(notice), highlight=False)
            self._told |= {kind} if kind else set()

    def stop(self) -> None:
        if not self._bar.disable:
            self._bar.stop()
