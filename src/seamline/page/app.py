"""The server's routes, and whom it answers."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from seamline.page import answer, draft, lesson
from seamline.page.events import Event, lines_of, message_of
from seamline.page.preparation import Preparation
from seamline.page.uploads import MOST_BYTES
from seamline.runtime.paths import ROOT
from seamline.tool.pages import render

MOST_REQUEST_BYTES = MOST_BYTES * 3 // 2  # a file in Base64, and the choices made
_FOLDER = ROOT / "resources" / "page"
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}

Body = TypeVar("Body", bound=BaseModel)
Endpoint = Callable[[Request], Awaitable[Response]]


def app_on(device: str) -> Starlette:
    """Return the web application, whose models run on `device`."""
    preparation = Preparation(device)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        preparation.stop()

    endpoints = {
        "/lesson/search": _streaming(lesson.Searched, lesson.search, preparation),
        "/lesson/file": _replying(lesson.Sheet, lesson.file_of),
        "/draft/check": _streaming(draft.Draft, draft.check, preparation),
        "/draft/try": _replying(draft.Chosen, draft.try_mends),
        "/draft/mended": _replying(draft.Chosen, draft.mended),
        "/draft/commented": _replying(draft.Chosen, draft.commented),
        "/draft/report": _replying(draft.Chosen, draft.report),
        "/answer": _streaming(answer.Exam, answer.answer, preparation),
    }
    return Starlette(
        routes=[
            Route("/", _page),
            *_static_routes(),
            *(Route(path, endpoint, methods=["POST"]) for path, endpoint in endpoints.items()),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"]),
            Middleware(_OwnOriginOnly),
        ],
        exception_handlers={ValidationError: _misunderstood},
        lifespan=lifespan,
        max_body_size=MOST_REQUEST_BYTES,
    )


class _OwnOriginOnly:
    """Refuses a request from any site but the page itself, and a POST that names no site."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            origin = headers.get("origin")
            needs_our_origin = origin or scope["method"] == "POST"
            if needs_our_origin and origin != f"http://{headers['host']}":
                app = PlainTextResponse("Only Seamline's own page may ask this.", 403)
        await app(scope, receive, send)


async def _page(_: Request) -> Response:
    return HTMLResponse(render("local/index.html.j2", most_bytes=MOST_BYTES), headers=_HEADERS)


def _static_routes() -> Iterator[Route]:
    """Yield a route for each style, script and picture, so that no request can name another."""
    for path in [_FOLDER / "tool.css", _FOLDER / "check.css", *(_FOLDER / "local").iterdir()]:
        if path.suffix in _MEDIA_TYPES:
            yield Route(f"/{path.name}", _file_endpoint(str(path), _MEDIA_TYPES[path.suffix]))


def _file_endpoint(path: str, media_type: str) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return FileResponse(path, media_type=media_type, headers=_HEADERS)

    return endpoint


def _streaming(
    body_type: type[Body],
    work: Callable[[Body, Preparation], Iterator[Event]],
    preparation: Preparation,
) -> Endpoint:
    """Return an endpoint that sends the events of `work` as they come.

    The work takes its next step only while the browser listens, so hanging up cancels it.
    """

    async def endpoint(request: Request) -> Response:
        body = body_type.model_validate_json(await request.body())
        lines = lines_of(work(body, preparation))
        return StreamingResponse(lines, media_type="application/x-ndjson", headers=_HEADERS)

    return endpoint


def _replying(body_type: type[Body], work: Callable[[Body], bytes]) -> Endpoint:
    """Return an endpoint that sends the bytes that `work` returns, or else its error in words."""

    async def endpoint(request: Request) -> Response:
        body = body_type.model_validate_json(await request.body())
        try:
            content = await run_in_threadpool(work, body)
        except Exception as error:
            return PlainTextResponse(message_of(error), 422, _HEADERS)
        return Response(content, media_type="application/octet-stream", headers=_HEADERS)

    return endpoint


async def _misunderstood(_: Request, error: Exception) -> Response:
    """Return the reply to a request whose body is not of the expected form."""
    words = "Seamline did not understand the page, which may be another release's. Reload it."
    return PlainTextResponse(words, 400, _HEADERS)
