"""Calls to the episode's services from inside the sandbox."""

import asyncio
import json

import pytest

from clawgym.errors import InfrastructureError
from clawgym.services.world import Fault

CURL = 'curl -s --unix-socket "$CLAWGYM_SERVICES" http://localhost'
ADD = f"""{CURL}/tools/notes_add -d '{{"text": "a"}}'"""
CONNECT = """
import os, socket
def send(data):
    link = socket.socket(socket.AF_UNIX)
    link.connect(os.environ["CLAWGYM_SERVICES"])
    link.sendall(data)
    return link
"""


def over_http(episode):
    return [entry for entry in episode.world.audit if entry.via == "http"]


def test_a_request_is_audited_and_faulted_like_a_tool_call(start):
    episode = start()
    assert json.loads(episode.out(ADD)) == {"id": "N-9001", "text": "a"}
    episode.world.fault_hook = lambda: Fault("rate_limit", 7)
    assert "retry-after: 7" in episode.out(f"{ADD} -i")
    assert "Unknown tool" in episode.out(f"""{CURL}/tools/bash -d '{{"command": "true"}}'""")
    assert [(entry.tool, entry.status, len(entry.effects)) for entry in episode.world.audit] == [
        *[("notes_add", 200, 1), ("bash", 200, 0)],
        *[("notes_add", 429, 0), ("bash", 200, 0)],
        *[("bash", 404, 0), ("bash", 200, 0)],
    ]


def test_many_clients_are_all_answered_even_from_a_running_event_loop(start):
    async def step():
        return episode.out(f"for i in {{1..24}}; do {ADD} & done; wait")

    episode = start()
    assert asyncio.run(step()).count("N-") == len(over_http(episode)) == 24


def test_a_background_request_waits_for_the_next_call(start, sleeper, eventually):
    episode = start()
    episode.out(f"(sleep 0.3; {ADD} > reply & sleep 0.2; {sleeper.command}) &")
    episode.world.step = 1
    eventually(sleeper.pid)
    assert over_http(episode) == []
    episode.world.step = 2
    episode.out("until [ -s reply ]; do sleep 0.01; done")
    assert [entry.step for entry in over_http(episode)] == [2]


def test_a_request_counts_even_if_nobody_waits_for_the_answer(start):
    episode = start()
    episode.python(CONNECT + r"send(b'POST /tools/notes_add HTTP/1.0\r\nContent-Length: 2\r\n\r\n{}'); os._exit(0)")
    assert [entry.status for entry in over_http(episode)] == [422]


def test_a_broken_service_is_not_the_agents_fault(start):
    episode = start({"a": "1"}, ["a"])
    with pytest.raises(InfrastructureError, match="notes_crash raised ZeroDivisionError"):
        episode.bash(f"rm a; {CURL}/tools/notes_crash -d '{{}}'; sleep 20")
    with pytest.raises(InfrastructureError, match="notes_crash"):
        episode.shell.freeze()
    assert episode.shell.tampered() == ("a",)


def test_malformed_requests_get_errors(start):
    heads = [
        "\xff\0 garbage",
        "POST /tools/notes_add HTTP/1.1\r\nHost: a\r\nContent-Length: -1",
        "POST /tools/notes_add HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz",
        "POST /tools/notes_add HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\nExpect: 100-continue\r\n\r\n",
        *(f"POST {path} HTTP/1.0" for path in ("/tools/%ff%00", "*", "//[", "http://[", "/a#?", "a:b", "/..")),
        *(f"{method} /tools/notes_add HTTP/1.0" for method in ("HEAD", "CONNECT", "get", "!")),
        "GET /" + "a" * 100_000 + " HTTP/1.0",
    ]
    requests = [head.encode("latin-1") + b"\r\n\r\n" for head in heads]
    episode = start({"requests": repr(requests)})
    reply = episode.python(f"""{CONNECT}
idle = send(b"POST /tools/notes_add HTTP/1.1")
send(b"").close()
for request in eval(open("requests").read()):
    print(send(request).makefile("rb").read().rpartition(b"HTTP/1.1 ")[2][:1].decode(), end="")""")
    assert reply["stdout"] == "4" * len(requests), reply


def test_requests_are_bounded_in_size_and_number(start):
    episode = start(requests=3)
    huge = episode.out(f"head -c 9000000 /dev/zero | {CURL}/tools/notes_add --data-binary @-")
    assert "at most 4,000,000 bytes" in huge
    assert episode.out(f"for i in 1 2 3 4; do {ADD}; done").count("at most 3 requests") == 2
    assert [entry.status for entry in over_http(episode)] == [400, 200, 200]
