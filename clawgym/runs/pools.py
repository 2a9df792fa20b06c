"""Where trials are played: in the calling thread, or in many."""

import threading
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from clawgym.runs.playing import Event, Job, play

Report = tuple[Job, Event | BaseException]
"""An exception stops the run."""


class Pool(Protocol):
    size: int
    """How many trials it takes at a time."""

    def start(self, job: Job) -> None: ...

    def wait(self) -> Report:
        """The next thing to happen in any trial that has been started."""

    def stop(self) -> Iterator[Report]:
        """Give up the trials in flight, and hand over what has already happened."""


def reports(job: Job) -> Generator[Report, None, None]:
    try:
        with closing(play(job)) as events:
            for event in events:
                yield job, event
    except Exception as error:
        yield job, error


class InlinePool:
    """Scripted agents only compute, so threads would only slow them."""

    size = 1
    _playing: Generator[Report, None, None] | None = None

    def start(self, job: Job) -> None:
        self._playing = reports(job)

    def wait(self) -> Report:
        assert self._playing
        return next(self._playing)

    def stop(self) -> Iterator[Report]:
        if self._playing:
            self._playing.close()
        return iter(())


class ThreadPool:
    """Its threads are daemons, unlike those of `concurrent.futures`: Ctrl-C must not wait for a model."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._reports: SimpleQueue[Report] = SimpleQueue()
        self._stopped = False
        self._threads = 0

    def start(self, job: Job) -> None:
        self._jobs.put(job)
        if self._threads < self.size:
            self._threads += 1
            threading.Thread(target=self._work, name="clawgym-trial", daemon=True).start()

    def _work(self) -> None:
        while (job := self._jobs.get()) and not self._stopped:
            try:
                with closing(reports(job)) as playing:
                    for report in playing:
                        self._reports.put(report)
                        if self._stopped:
                            return
            except BaseException as error:  # the runner must hear of every trial, or it waits for ever
                self._reports.put((job, error))

    def wait(self) -> Report:
        return self._reports.get()

    def stop(self) -> Iterator[Report]:
        self._stopped = True
        for _ in range(self._threads):
            self._jobs.put(None)
        with suppress(Empty):
            while True:
                yield self._reports.get_nowait()
