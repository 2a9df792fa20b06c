"""A model server on loopback, in OpenAI's and Anthropic's wire formats, whose replies come from a function.

    with ScriptedServer(lambda request: "Done.") as server:
        Client(server.model("anthropic")).complete(messages)

A script gets a `Request`. It returns text, an assistant message in OpenAI's format, a `Reply` or a `Raw`.
As a process, for benchmarks, it prints its `api_base` and serves until its standard input closes:

    python tests/scripted_server.py --delay 1 --play ClawEval/finance-042
"""

import argparse
import json
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, groupby

from scripted_wire import WIRES, unsendable

__all__ = ["WIRES", "Raw", "Reply", "Request", "ScriptedServer", "error", "in_turn", "playing"]


@dataclass
class Request:
    wire: str
    body: dict
    headers: dict
    messages: list
    """The history in OpenAI's format, whatever the wire."""

    @property
    def step(self):
        """How many messages the model has sent in this conversation."""
        return sum(message["role"] == "assistant" for message in self.messages)

    @property
    def key(self):
        return self.headers.get("x-api-key") or self.headers.get("authorization", "").removeprefix("Bearer ")


@dataclass
class Reply:
    message: dict | str
    finish_reason: str | None = None
    input_tokens: int = 100
    cached_tokens: int = 0
    output_tokens: int = 10
    reasoning_tokens: int = 0


@dataclass
class Raw:
    """A response as it goes on the wire. A status of 0 drops the connection."""

    status: int
    body: dict | bytes = b""
    headers: dict = field(default_factory=dict)


def error(status, message="Scripted failure.", *, code=None, retry_after=None):
    """An error that both formats' clients read."""
    body = {"type": "error", "error": {"type": code or "api_error", "code": code, "message": message}}
    return Raw(status, body, {} if retry_after is None else {"Retry-After": str(retry_after)})


def in_turn(*replies):
    """A script that gives these replies in order, and then the last one for ever."""
    numbers = count()
    return lambda request: replies[min(next(numbers), len(replies) - 1)]


def playing(agent_name, *task_ids, seeds=(0,), **keywords):
    """A script that acts as one of `make_agent`'s agents. It keeps no state, so any number can play at once."""
    import gymnasium as gym

    from clawgym.baselines import make_agent

    infos = {}
    for task_id in task_ids:
        with gym.make(task_id, **keywords) as env:
            for seed in seeds:
                messages, info = env.reset(seed=seed)
                infos[messages[1]["content"]] = info

    def script(request):
        agent = make_agent(agent_name, infos[request.messages[1]["content"]])
        turns = groupby(request.messages, lambda message: message["role"] == "assistant")
        return [agent(list(observation)) for own, observation in turns if not own][-1]

    return script


class ScriptedServer(ThreadingHTTPServer):
    """Serves inside a `with` block. `script` can be replaced at any time."""

    request_queue_size = 1024

    def __init__(self, script=lambda request: "Done.", *, delay_s=0.0, key=None, record=True):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.delay_s, self.key, self.record = script, delay_s, key, record
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.api_base = f"{self.root}/v1"
        self.requests = []
        self.refusals = []
        """Why each unsendable history was refused."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def model(self, wire="openai", **settings):
        """A `Model` that reaches this server in one of `WIRES`."""
        from clawgym.models import Model

        if wire == "anthropic":
            return Model(**{"name": "anthropic/scripted", "api_base": self.root} | settings)
        return Model(**{"name": "scripted", "api_base": self.api_base} | settings)

    def answer(self, path, headers, content):
        wire = {"/v1/chat/completions": "openai", "/v1/messages": "anthropic"}.get(path.partition("?")[0])
        if wire is None:
            return error(404, f"No route {path}.", code="not_found_error")
        body = json.loads(content)
        request = Request(wire, body, headers, WIRES[wire].read(body))
        if self.record:
            self.requests.append(request)
        if self.key and request.key != self.key:
            return error(401, f"Incorrect API key provided: {request.key}.", code="authentication_error")
        if problem := unsendable(request.messages):
            self.refusals.append(problem)
            return error(400, problem, code="invalid_request_error")
        due = time.monotonic() + self.delay_s
        reply = self.script(request)
        time.sleep(max(0, due - time.monotonic()))
        if isinstance(reply, Raw):
            return reply
        return Raw(200, WIRES[wire].write(reply if isinstance(reply, Reply) else Reply(reply), request))

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        content = self.rfile.read(length)
        headers = {name.lower(): value for name, value in self.headers.items()}
        raw = self.server.answer(self.path, headers, content) if len(content) == length else Raw(0)
        if not raw.status:
            self.close_connection = True
            return
        body = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
        self.send_response(raw.status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(body)} | raw.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def main():
    parser = argparse.ArgumentParser(description="Serve a scripted model until standard input closes.")
    parser.add_argument("--delay", type=float, default=0.0, help="seconds that each reply takes")
    parser.add_argument("--play", nargs="+", metavar="ID", help="solve these tasks' eval instances")
    parser.add_argument("--agent", default="reference", help="the agent that plays them")
    arguments = parser.parse_args()
    script = playing(arguments.agent, *arguments.play) if arguments.play else in_turn("Done.")
    with ScriptedServer(script, delay_s=arguments.delay, record=False) as server:
        print(server.api_base, flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    main()
