"""What the sandbox changes in simcord's page, through private parts of version 3.2.1."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any
from unittest import mock

from aiohttp import web
from simcord.preview import Preview, _markdown

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_TO_THE_TOP, _TO_THE_FOOT = "rect.height > bounds.height || ", "rect.height <= bounds.height && "
"""The page scrolls to the top of a post that is taller than the screen, and so leaves its buttons out of sight."""


@contextmanager
def patched(preview: Preview, go: Callable[[str], Awaitable[None]]) -> Iterator[None]:
    """Change a preview that has yet to start. `go` is given the name of a thread or channel that someone taps."""
    server = preview._server
    serve = server._static

    async def serve_changed(request: Any) -> Any:
        if request.path == "/go":
            if not server._authorized(request):
                raise web.HTTPUnauthorized
            await go(request.query.get("to", ""))
            return web.Response(status=204)
        response = await serve(request)
        if name := _ADDITIONS.get(request.path):
            response.text += files(__package__).joinpath(name).read_text("utf-8")
        elif request.path == "/timeline.js":
            response.text = response.text.replace(_TO_THE_TOP, _TO_THE_FOOT)
        return response

    with (
        mock.patch.multiple(server, _static=serve_changed, _STATIC_FILES={**server._STATIC_FILES, "/go": ""}),
        # Discord shows all of these within a card too.
        mock.patch.dict(_markdown._FIELD_POLICIES["embed_description"], subtext=True, mentions=True, commands=True),
    ):
        yield
