"""One trial, from its first attempt to its record."""

import traceback
from collections.abc import Generator
from contextlib import closing
from inspect import iscoroutine
from typing import Any, NamedTuple

import gymnasium as gym

from clawgym.envs.episode import Episode
from clawgym.envs.settings import Settings
from clawgym.envs.task_env import task_env
from clawgym.errors import InfrastructureError, MissingRequirementError, UsageError
from clawgym.evidence import Evidence
from clawgym.models import Client, ContextOverflowError, Judge, RejectedError, Usage
from clawgym.models.failures import RefusedError, without_keys
from clawgym.runs.agents import find_agent, is_own
from clawgym.runs.records import Manifest, Role, Trial, TrialId
from clawgym.runs.regrade import restore
from clawgym.sandbox import choose_backend
from clawgym.sandbox.backend import Backend
from clawgym.task import Instance
from clawgym.task.archive import dump_evidence
from clawgym.task.grading import Verdict, grade


class Job(NamedTuple):
    run: int
    """Which run of the sweep it belongs to."""
    id: TrialId
    manifest: Manifest
    """Cut down to this trial's task and seed, since it may have to travel."""
    retries: int
    ungraded: tuple[int, bytes] | None = None
    """The steps and evidence of an earlier attempt that lacks only its verdict."""


class Spent(NamedTuple):
    role: Role
    usage: Usage


class Ended(NamedTuple):
    trial: Trial
    evidence: bytes | None
    traceback: str | None = None
    """Of an error in the agent's own code."""
    rejected: str | None = None
    """Why no other trial can work either, such as a wrong key."""
    sandbox: Backend | None = None


class NotRun(NamedTuple):
    remedy: str


Event = Spent | Ended | NotRun


class AgentError(InfrastructureError):
    """The agent's own code is broken. Another try would only hide that."""


def play(job: Job) -> Generator[Event, None, None]:
    """Yield what is spent as it is spent, and last how the trial ended."""
    if job.ungraded:
        attempt = _Attempt(job)
        yield from attempt.grade_stored(*job.ungraded)
    else:
        for _ in range(job.retries + 1):
            attempt = _Attempt(job)
            try:
                yield from attempt.play()
            except MissingRequirementError as missing:
                yield NotRun(str(missing))
                return
            if attempt.verdict or attempt.agent_finished or isinstance(attempt.failure, _FINAL):
                break
    yield attempt.ended()


_FINAL = (AgentError, RefusedError, RejectedError)


def make_env(task_id: str, settings: Settings) -> gym.Env[Any, Any]:
    keywords: dict[str, Any] = dict(settings) | {"on_error": "mask"}
    return gym.make(task_id, **keywords)


class _Attempt:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.verdict: Verdict | None = None
        self.failure: InfrastructureError | None = None
        self.agent_finished = False
        self.steps = 0
        self.evidence: bytes | None = None
        self.sandbox: Backend | None = None
        self._spenders: dict[Role, Any] = {}
        self._counted: dict[Role, Usage] = {}

    def play(self) -> Generator[Spent, None, None]:
        task_id, seed, trial = self.job.id
        try:
            with closing(make_env(task_id, self.job.manifest.settings)) as env:
                start = env.reset(seed=seed, options={"trial": trial})
                episode = task_env(env).episode
                if episode.shell:
                    self.sandbox = choose_backend(episode.settings.sandbox, episode.family.image)
                # Judging is kept apart, so that a judge's outage does not make the agent play again.
                judge, episode.judge = episode.judge, None
                try:
                    yield from self._converse(env, episode, *start)
                except Exception as error:  # whatever else went wrong, a broken rule scores 0
                    episode.finish(_ours(error))
            yield from self._conclude(episode, judge)
        except UsageError:
            raise
        except Exception as error:
            self.failure, self.agent_finished = _ours(error), False
            self.verdict = self.verdict if self.verdict and self.verdict.violations else None

    def _converse(
        self, env: gym.Env[Any, Any], episode: Episode, observation: Any, info: dict[str, Any]
    ) -> Generator[Spent, None, None]:
        name, model = self.job.manifest.agent, self.job.manifest.model
        client = Client(model) if model else None
        self._spenders = {"agent": client, "user": episode.user_client}
        agent = None
        while not episode.over:
            try:
                if agent is None:
                    agent = find_agent(name)(*([client] if client else []), info)
                    if is_own(name) and not client:
                        self._spenders["agent"] = agent
                        if not isinstance(getattr(agent, "usage", None), Usage):
                            yield Spent("agent", Usage(cost=None))
                action = _sendable(agent(observation))
            except ContextOverflowError:
                episode.finish()
            except InfrastructureError as outage:
                episode.finish(outage)
            except (Exception, SystemExit) as error:
                episode.finish(_caused(AgentError(f"The agent raised {error!r}."), error))
            else:
                observation = env.step(action)[0]
            yield from self._spending()

    def _conclude(self, episode: Episode, judge: Judge | None) -> Generator[Spent, None, None]:
        assert episode.evidence
        self.verdict, self.failure, self.steps = episode.verdict, episode.failure, episode.world.step
        self.evidence = dump_evidence(episode.evidence)
        self.agent_finished = not episode.cut_short
        yield from self._spending()
        if judge and not self.failure:
            yield from self._grade(episode.evidence, episode.instance, judge)

    def grade_stored(self, steps: int, evidence: bytes) -> Generator[Spent, None, None]:
        self.steps, self.evidence, self.agent_finished = steps, evidence, True
        judge = self.job.manifest.settings.judge
        restored = restore(self.job.manifest, self.job.id, evidence)
        yield from self._grade(*restored, Judge(judge) if judge else None)

    def _grade(self, evidence: Evidence, instance: Instance, judge: Judge | None) -> Generator[Spent, None, None]:
        self._spenders["judge"] = judge
        for _ in range(self.job.retries + 1):
            try:
                self.verdict, self.failure = grade(evidence, instance, judge), None
            except InfrastructureError as error:
                self.verdict, self.failure = None, error
            yield from self._spending()
            if self.verdict or isinstance(self.failure, _FINAL):
                return

    def _spending(self) -> Generator[Spent, None, None]:
        for role, spender in self._spenders.items():
            total = getattr(spender, "usage", None)
            if isinstance(total, Usage) and total != (counted := self._counted.get(role, _NOTHING)):
                self._counted[role] = total
                yield Spent(role, _minus(total, counted))

    def ended(self) -> Ended:
        cause = without_keys(str(self.failure), None)
        trial = Trial(self.job.id, self.verdict, self.steps, None if self.verdict else cause, self.agent_finished)
        ended = Ended(trial, self.evidence, sandbox=self.sandbox)
        if isinstance(self.failure, AgentError):
            lines = traceback.format_exception(self.failure.__cause__)
            return ended._replace(traceback=without_keys("".join(lines), None))
        return ended._replace(rejected=cause if isinstance(self.failure, RejectedError) else None)


_NOTHING = Usage()


def _minus(total: Usage, counted: Usage) -> Usage:
    return Usage(**{name: value and value - getattr(counted, name) for name, value in total})


def _sendable(action: object) -> object:
    """The env would tell the agent that it cannot read these, and a slip in its code would score 0."""
    if iscoroutine(action):
        action.close()
        raise TypeError("The agent returned a coroutine. Wrap it in asyncio.run.")
    if action is None:
        raise TypeError("The agent returned None, not an assistant message or a string.")
    return action


def _ours(error: Exception) -> InfrastructureError:
    if isinstance(error, InfrastructureError):
        return error
    return _caused(InfrastructureError(f"The env raised {error!r}."), error)


def _caused(failure: InfrastructureError, cause: BaseException) -> InfrastructureError:
    failure.__cause__ = cause
    return failure
