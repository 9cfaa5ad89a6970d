"""One piece of work while it is open: its history, and the way from an action to its answer."""

import hashlib
import json
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from phraselight.app import actions
from phraselight.app.editor import Answer, Editor, Source, View, unknown
from phraselight.app.forms import label_of
from phraselight.app.jobs import Job, Reply
from phraselight.app.kinds import EDITORS, kinds_for
from phraselight.app.record import Record
from phraselight.app.results import Result, Results
from phraselight.app.store import Store, damaged, names_in
from phraselight.errors import PhraselightError, spelling
from phraselight.progress import Task

_SENTENCE_END = re.compile(r"(?<=[.?]) ")
_NOT_OFFERED = "\0"
"""Marks, in a message, an option of the library that is not in the form."""


class Work:
    _record: Record
    _editor: Editor

    def __init__(self, store: Store, key: str, results: Results) -> None:
        self._store, self._key, self._results = store, key, results
        self._folder = store.folder(key)
        self.names: dict[str, str] = {}
        """What the user calls each stored file."""
        self._lock = threading.Lock()
        self._jobs: dict[Job, bool] = {}
        """Each running job, and whether a page that is reloaded should wait for it."""
        self._kind: str | None = None
        self._revision: int | None = None
        self._digested: tuple[Reply, str] = {}, ""

    def start(self, request: actions.Request) -> Job:
        job = Job(lambda: self._do(request), self._for_page)
        self._jobs = {old: is_awaited for old, is_awaited in self._jobs.items() if old.is_running}
        self._jobs[job] = request.revision is not None or request.action.get("type") == "configure"
        return job

    def unfinished(self) -> Job | None:
        return next((job for job, waits in self._jobs.items() if waits and job.is_running), None)

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()

    def _for_page(self, message: str) -> str:
        """The message with the user's names for files, and with no cure that the page lacks."""
        for stored, name in list(self.names.items()):
            message = message.replace(str(self._folder / stored), stored)
            message = message.replace(stored, f"“{name}”")
        cause, *cures = _SENTENCE_END.split(message)
        kept = [cause, *(cure for cure in cures if _NOT_OFFERED not in cure)]
        return " ".join(kept).replace(_NOT_OFFERED, "")

    def _spell(self, option: str, value: object) -> str:
        # Old work is migrated before it has an editor.
        editor = EDITORS[self._kind or "words"]
        spelt = f"the option “{label_of(editor.OPTIONS, option)}”"
        spelt += "" if value in (None, True) else f" set to “{value}”"
        return spelt if option in editor.SETUP.__struct_fields__ else _NOT_OFFERED + spelt

    def _do(self, request: actions.Request) -> Reply:
        with spelling(self._spell):
            with self._lock, self._store.locked(self._key):
                self._refresh()
                answer = self._answer(request)
            if isinstance(answer, Result):
                return self._results.make(self._key, answer)
            return answer() if callable(answer) else answer

    def _refresh(self) -> None:
        """Take in what another run of the app has changed."""
        if self._revision is not None and self._revision == self._store.revision(self._key):
            return
        record = self._store.load(self._key)
        self.names[record.source] = record.name
        try:
            if record.kind and record.kind != self._kind:
                source = Source(
                    self._store, self._folder / record.source, record.name, self._others
                )
                self._editor, self._kind = EDITORS[record.kind](source), record.kind
            step: Any = self._editor.STEP if record.kind else None
            steps = msgspec.convert(record.steps, list[step])
        except (KeyError, msgspec.ValidationError) as error:
            raise damaged(self._folder, error) from error
        self._record, self._revision = replace(record, steps=steps), record.revision

    def _others(self, step_type: str) -> Iterator[Editor]:
        for key, found in self._store.records().items():
            steps = found.done if isinstance(found, Record) and key != self._key else []
            if any(step.get("type") == step_type for step in steps):
                with suppress(PhraselightError):
                    other = Work(self._store, key, self._results)
                    other._refresh()
                    other._editor.show(other._record.done)
                    yield other._editor

    def _answer(self, request: actions.Request) -> Reply | Answer:
        if self._record.kind is None:
            kinds = kinds_for(self._record.name)
            if (kind := msgspec.convert(request.action, actions.Open).kind) not in kinds:
                return {"screen": "choose", "name": self._record.name, "kinds": kinds}
            self._store.save(self._key, replace(self._record, kind=kind, revision=1))
            self._revision = None
            self._refresh()
        record, editor = self._record, self._editor
        action = msgspec.convert(request.action, actions.Common | editor.EDIT | editor.QUERY)
        if isinstance(action, actions.Inspect):
            return {"form": self._form(action.setup)}
        if not record.position:
            return self._begin(action, request)
        view = editor.show(record.done)
        if isinstance(action, actions.Open):
            return self._reply(view, request)
        if self._is_stale(action, request, view):
            return self._reply(view, request) | {"stale": True}
        match action:
            case actions.Undo():
                # The first step is the reading of the file.
                return self._commit(record.steps, max(1, record.position - 1), request)
            case actions.Redo():
                position = min(len(record.steps), record.position + 1)
                return self._commit(record.steps, position, request)
            case actions.Export(what, format):
                for download in editor.downloads():
                    if (download.what, download.format) == (what, format):
                        return download.result
                raise unknown(action)
            case actions.Configure(setup):
                step = editor.configure(msgspec.convert(setup, editor.SETUP))
            case _ if isinstance(action, editor.QUERY):
                return editor.answer(action)
            case _:
                step = editor.step(action)
        steps = [*record.done, step]
        if request.trial:
            return self._reply(editor.show(steps), request)
        return self._commit(steps, len(steps), request)

    def _is_stale(self, action: object, request: actions.Request, view: View) -> bool:
        """Any other action means the same on top of another tab's edits, and is carried out."""
        if isinstance(action, actions.Undo | actions.Redo):
            return request.revision not in (None, self._record.revision)
        is_own = not isinstance(action, actions.Common)
        return is_own and request.content not in (None, self._digest(view.content))

    def _begin(self, action: object, request: actions.Request) -> Reply:
        """Take the first step, or ask how to. A file that no option can help is not kept."""
        editor, problem = self._editor, ""
        if isinstance(action, actions.Configure):
            step = editor.configure(msgspec.convert(action.setup, editor.SETUP))
            return self._commit([step], 1, request)
        if not isinstance(action, actions.Open):
            raise unknown(action)
        try:
            if not editor.asks_first:
                return self._commit([editor.configure(editor.SETUP())], 1, request)
            form = self._form({})
        except PhraselightError as error:
            form = self._form({})
            if not form["question"]:
                if error.option not in (field.name for field in form["fields"]):
                    self._store.remove(self._key)
                    raise
                problem = self._for_page(str(error))
        form["problem"] = problem or form["problem"]
        return {"screen": "setup", "name": self._record.name, "kind": self._kind, "form": form}

    def _form(self, setup: dict[str, Any]) -> Reply:
        form = self._editor.form(msgspec.convert(setup, self._editor.SETUP))
        return form._asdict() | {"problem": self._for_page(form.problem)}

    def _commit(self, steps: list[Any], position: int, request: actions.Request) -> Reply:
        old = self._record
        view = self._editor.show(steps[:position])
        # The last moment at which a job that was cancelled can still change nothing.
        Task("Saving", None)
        record = replace(old, steps=steps, position=position, revision=old.revision + 1)
        self._store.save(self._key, record)
        self._record, self._revision = record, record.revision
        if steps is not old.steps and (undone := old.steps[old.position :]):
            self._store.discard_unused(self._key, names_in(undone))
        return self._reply(view, request)

    def _reply(self, view: View, request: actions.Request) -> Reply:
        record, digest = self._record, self._digest(view.content)
        return ({} if request.content == digest else {"content": view.content}) | {
            "digest": digest,
            "screen": record.kind,
            "name": record.name,
            "setup": view.setup,
            "revision": record.revision,
            "canUndo": record.position > 1,
            "canRedo": record.position < len(record.steps),
            "state": view.state,
            "downloads": [
                {"what": each.what, "format": each.format, "label": each.label, "hint": each.hint}
                for each in self._editor.downloads()
                if each.label
            ],
        }

    def _digest(self, content: Reply) -> str:
        """The same for the same content, also after a restart and in another run of the app."""
        if content is not self._digested[0]:
            text = json.dumps(content, default=msgspec.to_builtins)
            self._digested = content, hashlib.sha256(text.encode()).hexdigest()[:16]
        return self._digested[1]
