"""The app's addresses: its page, and the calls that the page makes."""

import json
import mimetypes
from collections.abc import Awaitable, Callable, Iterable, Iterator
from pathlib import Path

import msgspec
from anyio import from_thread
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from phraselight.app import actions
from phraselight.app.jobs import Jobs, Reply
from phraselight.app.kinds import EDITORS, kinds_for, usual_kind
from phraselight.app.record import Record
from phraselight.app.results import Results
from phraselight.app.store import Store, check_size
from phraselight.app.work import Work
from phraselight.errors import InputError, PhraselightError
from phraselight.files.media import MEDIA_ENDINGS
from phraselight.transcripts import formats
from phraselight.web.page import SHARED, font_file

_STATIC = Path(__file__).with_name("static")
_LARGEST_REQUEST = 4 << 20
_MOST_OPEN = 4
_PATIENCE = 0.3
"""The seconds for which a call waits, before it answers with its job's progress."""


def add_work(store: Store, name: str, content: Iterable[bytes], wanted: str | None = None) -> str:
    """The earlier work on this file, or else new work: of the kind `wanted`, if that reads it."""
    kinds = kinds_for(name)
    if wanted in kinds:
        return store.add(name, content, wanted, reuse=[wanted])
    return store.add(name, content, usual_kind(name), reuse=kinds)


class Api:
    def __init__(self, store: Store, results: Path) -> None:
        self.jobs = Jobs()
        self._store, self._results = store, Results(results)
        self._open: dict[str, Work] = {}

    async def kinds(self, _: Request) -> object:
        endings = {"subtitles": sorted(formats.ENDINGS), "recording": sorted(MEDIA_ENDINGS)}
        return {"names": list(EDITORS), "endings": endings}

    async def list_works(self, _: Request) -> object:
        return [
            {"id": work, "time": 1000 * self._store.changed_at(self._store.works / work)}
            | (
                {"name": found.name, "kind": found.kind, "corrections": max(0, found.position - 1)}
                if isinstance(found, Record)
                else {"problem": str(found)}
            )
            for work, found in self._store.records().items()
        ]

    async def add_work(self, request: Request) -> object:
        name, kind = _announced(request), request.query_params.get("kind")
        return {"id": await run_in_threadpool(add_work, self._store, name, _body(request), kind)}

    async def remove_work(self, request: Request) -> object:
        key = request.path_params["work"]
        if work := self._open.pop(key, None):
            work.cancel()
        await run_in_threadpool(self._remove, key)
        return {}

    async def add_file(self, request: Request) -> object:
        """A photo, a codebook or captions, for a later action to name."""
        key, work, name = request.path_params["work"], self._work(request), _announced(request)
        stored = await run_in_threadpool(self._store.attach, key, name, _body(request))
        work.names[stored] = name
        return {"file": stored}

    async def revision(self, request: Request) -> object:
        return {"revision": self._store.revision(request.path_params["work"])}

    async def act(self, request: Request) -> object:
        if not 0 < int(request.headers.get("content-length", 0)) <= _LARGEST_REQUEST:
            raise InputError("that change is too large. Make it in parts.")
        asked = msgspec.json.decode(await request.body(), type=actions.Request)
        work = self._work(request)
        # A page that was reloaded takes up the job that it had started.
        is_new_page = asked.action.get("type") == "open" and asked.content is None
        if is_new_page and (earlier := work.unfinished()):
            return {"earlier": earlier.id}
        return await run_in_threadpool(self.jobs.add(work.start(asked)).reply, _PATIENCE)

    async def job(self, request: Request) -> Reply:
        if not (job := self.jobs.get(request.path_params["job"])):
            raise InputError("that job is no longer known. Start it again.")
        if request.method == "DELETE":
            job.cancel()
        return await run_in_threadpool(job.reply, _PATIENCE)

    async def recording(self, request: Request) -> Response:
        folder, name = self._store.folder(request.path_params["work"]), request.path_params["name"]
        for file in folder.iterdir():
            if file.name == name and file.suffix in MEDIA_ENDINGS:
                return FileResponse(file)
        return Response(status_code=404)

    async def result(self, request: Request) -> Response:
        found = self._results.get(request.path_params["result"])
        return FileResponse(found[0], filename=found[1]) if found else Response(status_code=404)

    def _remove(self, key: str) -> None:
        with self._store.locked(key):
            for editor in EDITORS.values():
                editor.forget(self._store.folder(key))
            self._store.remove(key)
        self._results.remove(key)

    def _work(self, request: Request) -> Work:
        key = request.path_params["work"]
        work = self._open.pop(key, None) or Work(self._store, key, self._results)
        idle = [name for name, other in self._open.items() if not other.unfinished()]
        for name in idle[:-_MOST_OPEN]:
            del self._open[name]
        self._open[key] = work
        return work


def site(api: Api, token: str) -> Starlette:
    # Windows may have been told that a script is plain text, which no browser runs as a module.
    mimetypes.add_type("text/javascript", ".js")
    reports = {kind: editor.REPORT for kind, editor in EDITORS.items() if editor.REPORT}
    routes = [
        _route("GET", "/api/kinds", api.kinds),
        _route("GET", "/api/works", api.list_works),
        _route("POST", "/api/works", api.add_work),
        _route("GET", "/api/works/{work}", api.revision),
        _route("POST", "/api/works/{work}", api.act),
        _route("DELETE", "/api/works/{work}", api.remove_work),
        _route("POST", "/api/works/{work}/files", api.add_file),
        _route("GET", "/api/works/{work}/files/{name}", api.recording),
        _route("GET DELETE", "/api/jobs/{job}", api.job),
        _route("GET", "/api/results/{result}", api.result),
        Route("/fonts/{face}", _font),
        Mount("/shared", StaticFiles(directory=SHARED)),
        *(Mount(f"/{kind}-report", StaticFiles(directory=path)) for kind, path in reports.items()),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=routes)])


def _route(methods: str, path: str, call: Callable[[Request], Awaitable[object]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            answer, status = await call(request), 200
        except (PhraselightError, msgspec.MsgspecError, OSError, ClientDisconnect) as error:
            answer, status = {"error": str(error)}, 400
        if isinstance(answer, Response):
            return answer
        # ASCII alone: half a character, from a user's file, can be sent only as an escape.
        content = json.dumps(answer, default=msgspec.to_builtins, separators=(",", ":"))
        return Response(content, status, media_type="application/json")

    return Route(path, endpoint, methods=methods.split())


def _announced(request: Request) -> str:
    """The name of the file that is coming, if its size is within the limit."""
    name = request.query_params.get("name", "")[-200:] or "text.txt"
    check_size(name, int(request.headers.get("content-length", 0)))
    return name


def _body(request: Request) -> Iterator[bytes]:
    """The request's body, for a worker thread to read."""
    chunks = request.stream()

    async def next_chunk() -> bytes:
        return await anext(chunks, b"")

    return iter(lambda: from_thread.run(next_chunk), b"")


def _font(request: Request) -> Response:
    family, _, style = request.path_params["face"].partition("-")
    if family not in ("inter", "fraunces", "anton", "montserrat"):
        return Response(status_code=404)
    return Response(font_file(family, italic=style == "italic"), media_type="font/ttf")
