"""Answers HTTP requests from inside a sandbox.

It is driven by the shell call that is running, and has no thread that listens. So requests are answered
one at a time, within that step, and a background process's request waits for the next call.
"""

import asyncio
import os
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus

import h11
import httpx

from clawgym.errors import InfrastructureError
from clawgym.messages import MAX_MESSAGE_BYTES
from clawgym.sandbox.backend import finalizer
from clawgym.sandbox.limits import Limits
from clawgym.services.http import make_app
from clawgym.services.world import World

MAX_CONNECTIONS = 16
_LAST_ROUNDS = 256
_PHRASES = {status.value: status.phrase for status in HTTPStatus}


class _Connection:
    """Carries one request: an idle connection that stayed open would keep others waiting."""

    def __init__(self, link: socket.socket) -> None:
        link.setblocking(False)
        self.link = link
        self.parser = h11.Connection(h11.SERVER)
        self.request: h11.Request | None = None
        self.body = bytearray()
        self.unsent = b""

    def receive(self) -> h11.Request | None:
        """Read what has arrived, and give the request once it is whole."""
        self.parser.receive_data(self.link.recv(1 << 18))
        while (event := self.parser.next_event()) is not h11.NEED_DATA:
            if isinstance(event, h11.Request):
                self.request = event
                if self.parser.they_are_waiting_for_100_continue:
                    self.link.send(self.parser.send(h11.InformationalResponse(status_code=100, headers=[])))
            elif isinstance(event, h11.Data):
                # One byte too many is enough for the services to refuse it, and to record the attempt.
                self.body += event.data[: MAX_MESSAGE_BYTES + 1 - len(self.body)]
            elif isinstance(event, h11.EndOfMessage):
                return self.request
            else:
                raise ConnectionError
        return None

    def respond(self, response: httpx.Response) -> None:
        code, headers = response.status_code, [*response.headers.raw, (b"connection", b"close")]
        head = h11.Response(status_code=code, headers=headers, reason=_PHRASES.get(code, ""))
        has_body = self.request is None or self.request.method != b"HEAD"
        self.unsent = self.parser.send(head) + (response.content if has_body else b"")


class Gateway:
    def __init__(self, listener: int, world: World, limits: Limits) -> None:
        self._listener = socket.socket(fileno=os.dup(listener))
        self._transport = httpx.ASGITransport(make_app(world))
        self._limits = limits
        self._requests = self._bytes = 0
        self._connections: dict[int, _Connection] = {}
        self.close = finalizer(self, partial(_close, self._listener, self._connections))

    def serve_until_readable(self, channel: int, deadline: float) -> None:
        while not self._serve_once(channel, deadline - time.monotonic()):
            if time.monotonic() > deadline:
                raise TimeoutError
        # A request that was sent without waiting for its answer is an attempt like any other.
        for _ in range(_LAST_ROUNDS):
            if self._serve_once(None, 0) is None:
                break

    def _serve_once(self, channel: int | None, timeout_s: float) -> bool | None:
        """Whether `channel` is readable, or None if nothing at all was ready."""
        poll = select.poll()
        if channel is not None:
            poll.register(channel, select.POLLIN)
        if len(self._connections) < MAX_CONNECTIONS:
            poll.register(self._listener, select.POLLIN)
        for handle, connection in self._connections.items():
            poll.register(handle, select.POLLOUT if connection.unsent else select.POLLIN)
        ready = [handle for handle, _ in poll.poll(max(0, timeout_s) * 1000)]
        for handle in ready:
            if handle in self._connections and not self._advance(self._connections[handle]):
                self._connections.pop(handle).link.close()
        if self._listener.fileno() in ready:
            link = self._listener.accept()[0]
            self._connections[link.fileno()] = _Connection(link)
        return channel in ready if ready else None

    def _advance(self, connection: _Connection) -> bool:
        """Take a connection one step further, and say whether it is still needed."""
        try:
            if connection.unsent:
                connection.unsent = connection.unsent[connection.link.send(connection.unsent) :]
                return bool(connection.unsent)
            request = connection.receive()
        except h11.RemoteProtocolError as error:
            connection.respond(_refusal(400, f"This is not valid HTTP: {str(error)[:200]}"))
        except OSError:
            return False
        else:
            if request:
                connection.respond(self._answer(request, bytes(connection.body)))
        return True

    def _answer(self, request: h11.Request, body: bytes) -> httpx.Response:
        self._requests += 1
        self._bytes += len(body)
        if self._requests > self._limits.requests or self._bytes > self._limits.request_bytes:
            most = f"{self._limits.requests:,} requests and {self._limits.request_bytes:,} bytes"
            return _refusal(403, f"An episode can send at most {most} over HTTP. Nothing was done.")
        try:
            forwarded = httpx.Request(request.method.decode(), _url(request.target), content=body)
        except (httpx.InvalidURL, ValueError):
            return _refusal(400, "The path is not valid.")
        # In a thread of its own, because the caller's may already run an event loop.
        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(asyncio.run, self._forward(forwarded)).result()
            except InfrastructureError:
                raise
            except Exception as error:
                raise InfrastructureError(f"The services' HTTP app raised {error!r}.") from error

    async def _forward(self, request: httpx.Request) -> httpx.Response:
        response = await self._transport.handle_async_request(request)
        await response.aread()
        return response


def _url(target: bytes) -> httpx.URL:
    return httpx.URL("http://services", raw_path=httpx.URL(target.decode()).raw_path)


def _refusal(status: int, message: str) -> httpx.Response:
    return httpx.Response(status, json={"error": {"status": status, "message": message}})


def _close(listener: socket.socket, connections: dict[int, _Connection]) -> None:
    listener.close()
    for connection in connections.values():
        connection.link.close()
