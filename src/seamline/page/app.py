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

Asked = TypeVar("Asked", bound=BaseModel)
Endpoint = Callable[[Request], Awaitable[Response]]


def app_on(device: str) -> Starlette:
    preparation = Preparation(device)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        preparation.stop()

    work = {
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
            *_files(),
            *(Route(path, endpoint, methods=["POST"]) for path, endpoint in work.items()),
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
    """A browser names the site that sends a POST, and any other than the page itself is refused."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            origin = headers.get("origin")
            if (origin or scope["method"] == "POST") and origin != f"http://{headers['host']}":
                app = PlainTextResponse("Only Seamline's own page may ask this.", 403)
        await app(scope, receive, send)


async def _page(_: Request) -> Response:
    return HTMLResponse(render("local/index.html.j2", most_bytes=MOST_BYTES), headers=_HEADERS)


def _files() -> Iterator[Route]:
    """Each has a route of its own, so that no request can name another."""
    for path in [_FOLDER / "tool.css", _FOLDER / "check.css", *(_FOLDER / "local").iterdir()]:
        if media_type := _MEDIA_TYPES.get(path.suffix):
            yield Route(f"/{path.name}", _file(str(path), media_type))


def _file(path: str, media_type: str) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return FileResponse(path, media_type=media_type, headers=_HEADERS)

    return endpoint


def _streaming(
    kind: type[Asked],
    work: Callable[[Asked, Preparation], Iterator[Event]],
    preparation: Preparation,
) -> Endpoint:
    """The work takes its next step only while the browser listens, so hanging up cancels it."""

    async def endpoint(request: Request) -> Response:
        asked = kind.model_validate_json(await request.body())
        lines = lines_of(work(asked, preparation))
        return StreamingResponse(lines, media_type="application/x-ndjson", headers=_HEADERS)

    return endpoint


def _replying(kind: type[Asked], work: Callable[[Asked], bytes]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        asked = kind.model_validate_json(await request.body())
        try:
            content = await run_in_threadpool(work, asked)
        except Exception as error:
            return PlainTextResponse(message_of(error), 422, _HEADERS)
        return Response(content, media_type="application/octet-stream", headers=_HEADERS)

    return endpoint


async def _misunderstood(_: Request, error: Exception) -> Response:
    words = "Seamline did not understand the page, which may be another release's. Reload it."
    return PlainTextResponse(words, 400, _HEADERS)
