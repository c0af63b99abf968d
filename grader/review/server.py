"""The desk's server. It listens on loopback alone, and answers only under its secret path."""

import getpass
import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote

import uvicorn
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from grader.classes.decisions import DecisionsError
from grader.classes.graded import StoreError
from grader.course.settings import AssignmentError
from grader.review import ledger
from grader.review.claims import Marker
from grader.review.desk import Desk, DeskError
from grader.review.forms import Form, counted, field
from grader.review.marking import Marking
from grader.review.rendering import Redirect
from grader.review.views import Views
from grader.review.whole_part import WholePart

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src data:; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
# Opened in a tab of its own, an SVG would otherwise run its scripts, with the desk's address.
_HEADERS_OF_A_FILE = _HEADERS | {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
}
_STATIC = {"desk.js": "text/javascript", "desk.css": "text/css"}
_LARGEST_FORM = 2_000_000
_LONGEST_NAME = 80
_SECONDS_THAT_A_NAME_IS_KEPT = 365 * 24 * 3600


def _marker(request: Request, form: Form, default: str) -> Marker:
    """A form's own name comes first: it is the one that its page showed, whatever another tab has typed since."""
    remembered = unquote(request.cookies.get("tab") or request.cookies.get("marker", ""))
    name = (request.method == "POST" and field(form, "marker")) or remembered or default
    return Marker(name[:_LONGEST_NAME], request.cookies.get("names") == "1", request.cookies.get("browser", "")[:40])


def _download(content: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    headers = _HEADERS_OF_A_FILE | {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=media_type, headers=headers)


def _file(desk: Desk, alias: str, number: str, form: Form) -> Response:
    if not (exhibit := next((each for each in desk.exhibits(alias) if str(each.number) == number), None)):
        raise DeskError("There is no such file.")
    if "page" not in form:
        return _download(exhibit.path.read_bytes(), f"{alias}-{number}{exhibit.ending}")
    if not (picture := exhibit.page(counted(form, "page"))):
        raise DeskError("That page cannot be drawn.")
    return Response(picture[0], media_type=picture[1], headers=_HEADERS_OF_A_FILE)


def application(desk: Desk, token: str, marker: str) -> Starlette:
    base = f"/{token}/"

    def answer(method: str, path: str, form: Form, who: Marker) -> str | Redirect | Response:
        match method, path.split("/"):
            case "GET", [name] if name in _STATIC:
                return FileResponse(Path(__file__).with_name(name), media_type=_STATIC[name])
            case "POST", ["marker"]:
                back = field(form, "back")
                response = RedirectResponse(back if back.startswith(base) else base, 303)
                response.set_cookie("names", field(form, "names")[:1], path=base, httponly=True, samesite="strict")
                # For the whole host, since the desk has another path each time that it starts.
                name = field(form, "marker")[:_LONGEST_NAME]
                typed = quote(name, safe="") * (name != marker)
                response.set_cookie("marker", typed, max_age=_SECONDS_THAT_A_NAME_IS_KEPT)
                return response
            case "GET", [""]:
                return Views(desk, who, base).overview()
            case "GET", ["next"]:
                return Marking(desk, who, base).start()
            case "GET", ["search"]:
                return Views(desk, who, base).search(form)
            case "GET", ["markers"]:
                return Views(desk, who, base).markers(form)
            case "GET", ["decisions.csv"]:
                desk.refresh()
                return _download(ledger.as_csv(desk), "decisions.csv", "text/csv")
            case "GET", ["script", alias]:
                return Views(desk, who, base).script(alias)
            case "POST", ["script", alias]:
                return Views(desk, who, base).close_unread(alias, form)
            case "GET", ["file", alias, number]:
                return _file(desk, alias, number, form)
            case "GET", ["part", part]:
                return Marking(desk, who, base).open(part, form)
            case "POST", ["part", part]:
                return Marking(desk, who, base).submit(part, form)
            case "GET", ["whole", part]:
                return WholePart(desk, who, base).page(part, form)
            case "POST", ["whole", part]:
                return WholePart(desk, who, base).submit(part, form)
        raise DeskError("There is no such page.")

    def respond(request: Request, path: str, form: Form) -> Response:
        who = _marker(request, form, marker)
        page = answer(request.method, path, form, who)
        if isinstance(page, str):
            retry = BackgroundTask(desk.publish) if desk.fault else None
            page = HTMLResponse(page.encode("utf-8", "replace"), headers=_HEADERS, background=retry)
            if not who.browser:
                page.set_cookie("browser", secrets.token_hex(8), path=base, httponly=True)
        elif isinstance(page, Redirect):
            page = RedirectResponse(base + page.path, 303)
            if request.method == "POST":
                # So that the very next page can say that writing has failed.
                desk.publish(in_haste=True)
                page.background = BackgroundTask(desk.publish)
        return page

    async def handle(request: Request) -> Response:
        given, _, path = request.path_params["path"].partition("/")
        if not secrets.compare_digest(given.encode(), token.encode()):
            return PlainTextResponse("Open the address that `grader review` printed. It is new at each start.", 403)
        if int(request.headers.get("content-length", 0)) > _LARGEST_FORM:
            return PlainTextResponse("The form is too large.", 413)
        query = (await request.body()).decode("utf-8", "replace") if request.method == "POST" else request.url.query
        try:
            return await run_in_threadpool(respond, request, path, parse_qs(query, keep_blank_values=True))
        except DeskError as error:
            return PlainTextResponse(str(error), 404)
        except (DecisionsError, AssignmentError, StoreError) as error:
            return PlainTextResponse(f"{error}\nNothing was stored. Go back to find what you typed.", 503)

    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost", "[::1]"])
    return Starlette(routes=[Route("/{path:path}", handle, methods=["GET", "POST"])], middleware=[hosts])


def serve(desk: Desk, port: int, marker: str | None, announce: Callable[[str], None]) -> None:
    """Raises OSError if the port is taken."""
    token = secrets.token_urlsafe(24)
    with socket.create_server(("127.0.0.1", port)) as listener:
        desk.publish(all_decided=True)
        announce(f"http://127.0.0.1:{listener.getsockname()[1]}/{token}/")
        app = application(desk, token, marker or getpass.getuser())
        uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run(sockets=[listener])
