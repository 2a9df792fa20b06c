"""litellm, loaded once and set up for many threads."""

import os
import threading
import warnings
import weakref
from functools import cache
from typing import Any

import httpx

_loading = threading.Lock()


def load_litellm() -> Any:
    with _loading:
        return _load()


@cache
def _load() -> Any:
    # Left alone, litellm fetches lists from the network and reads the nearest .env file.
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm

    library: Any = litellm
    library.suppress_debug_info = True
    # Its logging warns of each reply in an odd shape, and quotes the model's text on the terminal.
    warnings.filterwarnings("ignore", "Pydantic serializer warnings", UserWarning)
    transport = _PoolPerThread()
    library.client_session = library.client_session or httpx.Client(transport=transport, follow_redirects=True)
    library.sync_transport = getattr(library, "sync_transport", None) or transport
    return library


class _PoolPerThread(httpx.BaseTransport):
    """litellm's shared pool queues every request past the 100th, and scans all connections for each."""

    def __init__(self) -> None:
        self._local = threading.local()
        # A forked child that wrote to its parent's connections would get its parent's replies.
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=lambda: vars(self._local).clear())

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if not hasattr(self._local, "client"):
            from litellm.llms.custom_httpx.http_handler import get_ssl_configuration

            self._local.client = httpx.Client(verify=get_ssl_configuration(), cert=os.getenv("SSL_CERTIFICATE"))
            weakref.finalize(threading.current_thread(), self._local.client.close)
        client: httpx.Client = self._local.client
        return client.send(request, stream=True)
