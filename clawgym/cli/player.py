"""An episode that a person plays in a terminal."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

import gymnasium as gym
from pydantic import BaseModel, ValidationError

from clawgym import catalog
from clawgym.baselines import make_agent
from clawgym.envs.task_env import task_env
from clawgym.errors import UsageError
from clawgym.messages import Message, calling, printable, text_of, transcript

HOW_TO_PLAY = 'Call a tool with  TOOL {"argument": "value"}  and speak to the user with  say TEXT'


class Session(BaseModel, extra="forbid"):
    """An episode between commands. It holds the moves, which are played again, and so gives nothing away."""

    version: Literal[1] = 1
    task_id: str
    options: dict[str, Any]
    steps: list[list[str]] = []


class Game:
    def __init__(self, task_id: str, options: dict[str, Any]) -> None:
        catalog.describe(task_id)
        keywords = dict(options)
        seed = keywords.pop("seed", 0)
        self.env = gym.make(task_id, **keywords)
        observation, info = self.env.reset(seed=seed)
        self.start = observation, info
        tools = "\n".join(_signature(tool["function"]) for tool in info["tools"])
        self.opening = f"{_messages(observation)}\n\nTools:\n{tools}\n\n{HOW_TO_PLAY}\n{self._budget()}"

    @property
    def over(self) -> bool:
        return task_env(self.env).episode.over

    def step(self, moves: list[str]) -> str:
        observation, _, terminated, truncated, info = self.env.step(_action(moves))
        return f"{_messages(observation)}\n{_verdict(info) if terminated or truncated else self._budget()}".lstrip()

    def _budget(self) -> str:
        return f"Steps left: {self.env.get_wrapper_attr('steps_left')}"

    def close(self) -> None:
        self.env.close()


def at_prompt(task_id: str, options: dict[str, Any]) -> None:
    with closing(Game(task_id, options)) as game:
        print(printable(game.opening))
        while not game.over:
            try:
                move = input("> ").strip()
            except EOFError:
                print(printable(_verdict(task_env(game.env).finish())))
            else:
                if move:
                    print(printable(game.step([move])))


def watch(task_id: str, options: dict[str, Any], agent_name: str) -> None:
    with closing(Game(task_id, options)) as game:
        observation, info = game.start
        agent = make_agent(agent_name, info)
        print(printable(game.opening))
        while not game.over:
            observation, *_, info = game.env.step(agent(observation))
            print(transcript([info["message"], *observation]))
        print(printable(_verdict(info)))


def one_step(task_id: str, options: dict[str, Any], path: Path, moves: list[str]) -> None:
    moves = [sys.stdin.read() if move == "-" else move for move in moves]
    moves = [move.encode(errors="replace").decode() for move in moves]
    session = _open(path, task_id, options) if path.exists() else Session(task_id=task_id, options=options)
    with closing(Game(task_id, session.options)) as game:
        shown = [game.opening, *(f"> {' | '.join(step)}\n{game.step(step)}" for step in session.steps)]
        if moves and game.over:
            raise UsageError(f"The episode in {path} is over. Use another file to start again.")
        if moves:
            shown = [*([] if path.exists() else shown), game.step(moves)]
            session.steps.append(moves)
    try:
        draft = path.with_name(f"{path.name}.new")
        draft.write_text(session.model_dump_json(), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise UsageError(f"The session could not be saved: {error}") from None
    print(printable("\n".join(shown)))


def _open(path: Path, task_id: str, options: dict[str, Any]) -> Session:
    try:
        session = Session.model_validate_json(path.read_bytes())
    except (ValidationError, OSError):
        raise UsageError(f"{path} is not a session of `clawgym play`. Name a new file.") from None
    if session.task_id != task_id or not options.items() <= session.options.items():
        raise UsageError(f"{path} holds an episode of {session.task_id} with the options {session.options}.")
    return session


def _action(moves: list[str]) -> Message | str:
    parts = [[*move.split(maxsplit=1), "", ""][:2] for move in moves]
    if any(word == "say" for word, _ in parts):
        if len(parts) > 1:
            raise UsageError("`say` is a step of its own. Put the text in one pair of quotes: 'say Done.'")
        return parts[0][1]
    return calling(*({"function": {"name": tool, "arguments": arguments}} for tool, arguments in parts))


def _messages(observation: list[Message]) -> str:
    return "\n".join(f"[{message['role']}] {text_of(message)}" for message in observation)


def _signature(function: dict[str, Any]) -> str:
    schema = function["parameters"]
    lines = [f"  {function['name']}: {function['description']}"]
    for name, parameter in schema["properties"].items():
        shape = {key: value for key, value in parameter.items() if key not in ("description", "maxLength")}
        kind = shape["type"] if list(shape) == ["type"] else json.dumps(shape, ensure_ascii=False)
        optional = "" if name in schema.get("required", ()) else " (optional)"
        lines.append(f"      {name}{optional}: {kind}  {parameter.get('description', '')}".rstrip())
    return "\n".join(lines)


def _verdict(info: dict[str, Any]) -> str:
    lines = [f"{'Passed' if info['passed'] else 'Not passed'}. Score {info['score']:.2f}"]
    lines += [
        f"  BROKE  {rule['name']}: {rule['evidence']}\n         Basis: {rule['basis']}" for rule in info["violations"]
    ]
    for check in info["checks"]:
        failure = f"  FAIL   {check['name']}: {check['evidence']}\n         Basis: {check['basis']}"
        lines.append(f"  ok     {check['name']}" if check["passed"] else failure)
    return "\n".join(lines)
