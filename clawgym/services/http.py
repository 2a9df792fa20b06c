"""An episode's services over HTTP: `POST /tools/<name>` with the arguments as a JSON body."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from pydantic_core import from_json

from clawgym.messages import MAX_MESSAGE_BYTES
from clawgym.services.world import World


def make_app(world: World) -> FastAPI:
    """Routes that answer through `World.call`, as `step` does. `GET /openapi.json` lists them."""
    app = FastAPI(title="Services", docs_url=None, redoc_url=None)

    async def answer(name: str, request: Request) -> Response:
        body = bytearray()
        refusal = None
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_MESSAGE_BYTES:
                refusal = f"A request can hold at most {MAX_MESSAGE_BYTES:,} bytes."
                break
        entry = world.call(name, body.decode(errors="replace"), via="http", refusal=refusal)
        response = Response(entry.reply, entry.status, media_type="application/json")
        if entry.fault == "rate_limit":
            response.headers["Retry-After"] = str(from_json(entry.reply)["error"]["retry_after"])
        return response

    def route(name: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return await answer(name, request)

        return endpoint

    for tool in world.toolbox.tools.values():
        if tool.service.remote:
            function = tool.schema["function"]
            app.post(
                f"/tools/{tool.name}",
                name=tool.name,
                description=function["description"],
                openapi_extra={"requestBody": {"content": {"application/json": {"schema": function["parameters"]}}}},
            )(route(tool.name))
    # A call to a tool that does not exist is audited too.
    app.post("/tools/{name}", include_in_schema=False)(answer)
    return app
