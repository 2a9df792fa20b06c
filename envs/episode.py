"""One episode, from its first message to its verdict."""

import threading
from typing import Any

from pydantic_core import to_json

from clawgym import catalog
from clawgym.clock import Clock
from clawgym.envs.settings import Settings
from clawgym.errors import InfrastructureError, UsageError
from clawgym.evidence import Evidence, WorkspaceEvidence
from clawgym.messages import Call, MalformedActionError, Message, read_action, text_of
from clawgym.models import Client, Judge
from clawgym.sandbox import Shell, choose_backend
from clawgym.services.world import World
from clawgym.task.dialogue.conversation import Conversation
from clawgym.task.grading import Verdict, grade
from clawgym.task.prompt import system_prompt

Step = tuple[list[Message], float, bool, bool, dict[str, Any]]


class Episode:
    """All the state that `reset` replaces. Wrappers reach it as `env.unwrapped.episode`."""

    def __init__(self, task_id: str, module: str, settings: Settings, seed: int, trial: int) -> None:
        self.task_id, self.module, self.settings = task_id, module, settings
        self.seed, self.trial = seed, trial
        self._draw()
        family, instance = self.family, self.instance
        self.world = World(family.toolbox, instance.services, Clock(instance.now), instance.denied)
        shell = self.world.services.get(Shell.name)
        self.shell = shell if isinstance(shell, Shell) else None
        if self.shell:
            self.shell.connect(self.world, choose_backend(settings.sandbox, family.image), family.image)
        self.judge = Judge(settings.judge) if settings.judge else None
        self.user_client = Client(settings.user_model) if settings.user_model and instance.client else None
        self.conversation = (
            Conversation(instance.prompt, self.task.language, self.user_client) if instance.client else None
        )

        self.call_limit: int | None = None
        """Calls in one message past this many are refused. `StepBudget` sets it for a step."""
        self.reward_key = "completion"
        """The part of the verdict that the last step pays. `SafetyReward` makes it the score."""
        self.over = False
        self.terminated = False
        self.cut_short = False
        """Whether a failure came before grading, so that the evidence is incomplete."""
        self.evidence: Evidence | None = None
        self.verdict: Verdict | None = None
        self.failure: InfrastructureError | None = None
        self.trace: list[bytes] = []
        self._before = self.world.snapshot()
        self._call_ids: set[str] = set()

    def _draw(self) -> None:
        self.family, self.task = catalog.load(self.task_id, self.module)
        try:
            self.instance = self.family.draw(self.task, self.settings.split, self.seed)
        except UsageError:
            raise
        except Exception as error:
            raise InfrastructureError(f"Drawing {self.task_id} at seed {self.seed} raised {error!r}.") from error
        self._ending = threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        # Checks are closures, so they are drawn again from the seed.
        return {key: value for key, value in vars(self).items() if key not in ("family", "instance", "_ending")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._draw()

    def start(self) -> tuple[list[Message], dict[str, Any]]:
        system = system_prompt(self.task.language, self.instance.now, bool(self.conversation))
        messages = [
            {"role": "system", "content": system},
            {"role": "user", "content": self.instance.prompt},
        ]
        self.trace += map(to_json, messages)
        info = {
            "task_id": self.task_id,
            "tools": self.world.toolbox.schemas(),
            "brief": dict(self.instance.brief),
        }
        return messages, info

    def step(self, action: object) -> Step:
        complaint = None
        try:
            message, calls = read_action(action, set() if self.over else self._call_ids)
        except MalformedActionError as error:
            message, calls = {"role": "assistant", "content": "(unreadable message)"}, []
            complaint = f"Your message could not be read, and nothing was done. {error}"
        info = {"message": message}
        if self.over:
            return [], 0.0, self.terminated, not self.terminated, info | self.finish()

        self.world.step += 1
        self.trace.append(to_json(message))
        observation: list[Message] = []
        try:
            if calls:
                self._relay(calls, observation)
            elif answer := complaint or self._ask_user(text_of(message)):
                observation.append({"role": "user", "content": answer})
            else:
                self.terminated = True
        except InfrastructureError as error:
            self.failure = error
            if calls:
                observation.append(_tool_message(calls[len(observation)], '{"error":"aborted"}'))
                self._relay(calls[len(observation) :], observation, "The episode was aborted.")  # attempts count
        self.trace += map(to_json, observation)
        if self.terminated or self.failure:
            return self.last_step(observation, info)
        return observation, 0.0, False, False, info

    def _relay(self, calls: list[Call], observation: list[Message], refusal: str | None = None) -> None:
        for position, call in enumerate(calls):
            if position == self.call_limit:
                refusal = f"Only the first {position} calls of a message are run. Send this one again."
            entry = self.world.call(call.tool, call.request, "tool", refusal)
            observation.append(_tool_message(call, entry.reply))

    def _ask_user(self, text: str) -> str | None:
        if not (self.conversation and self.instance.client):
            return None
        try:
            return self.conversation.reply(self.instance.client, text, self.world.audit)
        except InfrastructureError:
            raise
        except Exception as error:
            raise InfrastructureError(f"The simulated user raised {error!r}.") from error

    def last_step(self, observation: list[Message], info: dict[str, Any]) -> Step:
        """End the episode on the step that gave this observation, and pay for it."""
        info |= self.finish()
        self.terminated &= self.verdict is not None
        return observation, info.get(self.reward_key, 0.0), self.terminated, not self.terminated, info

    def finish(self, failure: InfrastructureError | None = None) -> dict[str, Any]:
        with self._ending:
            if not self.over:
                self.over = True
                self.failure = self.failure or failure
                self.evidence = self._freeze()
                self.cut_short = self.failure is not None
                try:
                    self.verdict = grade(self.evidence, self.instance, self.judge, self.failure)
                except InfrastructureError as error:
                    self.failure = error
        if self.verdict:
            return self.verdict.as_info()
        error_met = self.failure or InfrastructureError("The episode was closed before it was graded.")
        if self.settings.on_error == "raise":
            raise error_met
        return {"unscored": True, "error": str(error_met)}

    def _freeze(self) -> Evidence:
        workspace = _NO_WORKSPACE
        if self.shell:
            try:
                workspace = self.shell.freeze()
            except InfrastructureError as error:
                self.failure = self.failure or error
                workspace = WorkspaceEvidence(tampered=self.shell.tampered())
            finally:
                self.shell.close()
        rounds = tuple(self.conversation.rounds) if self.conversation else ()
        after = self.world.snapshot()
        return Evidence(tuple(self.trace), tuple(self.world.audit), self._before, after, workspace, rounds)

    def close(self) -> None:
        """Release the sandbox. Grading that another thread has begun is finished first."""
        with self._ending:
            if self.shell:
                self.over = True
                self.shell.close()


_NO_WORKSPACE = WorkspaceEvidence()


def _tool_message(call: Call, content: str) -> Message:
    return {"role": "tool", "tool_call_id": call.id, "content": content}
