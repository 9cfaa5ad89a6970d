"""One piece of work while it is open: its history, and the way from an action to its answer."""

import re
import shutil
import threading
from contextlib import suppress

from msgspec.structs import replace

from phraselight.app import actions
from phraselight.app.editor import Answer, Editor, Source, View, unknown
from phraselight.app.groups import GroupsEditor
from phraselight.app.jobs import Job, Reply
from phraselight.app.record import Grouped, Read, Record, Setup
from phraselight.app.results import Result, Results
from phraselight.app.setup import form
from phraselight.app.store import Store
from phraselight.app.uploads import is_recording
from phraselight.app.words import WordsEditor
from phraselight.errors import PhraselightError
from phraselight.progress import Task

_FLAG = re.compile(r"--(column|weight|sheet|encoding|language)\b")


class Work:
    def __init__(self, store: Store, key: str, results: Results) -> None:
        self._store, self._key, self._results = store, key, results
        self._record = store.load(key)
        self.folder = store.folder(key)
        self.source = self.folder / self._record.source
        self.names = {self._record.source: self._record.name}
        """What the user calls each stored file."""
        self._source = Source(store, self.source, self._record.name)
        self._editors: dict[str | None, Editor] = {
            "words": WordsEditor(self._source),
            "groups": GroupsEditor(self._source),
        }
        self._lock = threading.Lock()
        self._jobs: list[Job] = []
        self._sent: Reply | None = None

    def follow(self, job: Job, request: actions.Request) -> None:
        if not isinstance(request.action, actions.Card | actions.Screens | actions.Inspect):
            self._jobs = [old for old in (*self._jobs, job) if not old.finished.is_set()]

    def unfinished(self) -> Job | None:
        return next((job for job in self._jobs if not job.finished.is_set()), None)

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()

    def reword(self, message: str) -> str:
        """The library speaks of paths and flags, and the page has names and fields."""
        for stored, name in list(self.names.items()):
            message = message.replace(str(self.folder / stored), stored).replace(
                stored, f"“{name}”"
            )
        return _FLAG.sub(lambda flag: f"the option {flag[1].title()}", message)

    def do(self, request: actions.Request) -> Reply:
        with self._lock:
            # Another run of the app may share the store.
            self._record = self._store.load(self._key)
            if request.revision not in (None, self._record.revision):
                return {"stale": True}
            answer = self._answer(request)
        if isinstance(answer, Result):
            return self._results.make(answer)
        return answer() if callable(answer) else answer

    def _answer(self, request: actions.Request) -> Reply | Answer:
        record, action = self._record, request.action
        if isinstance(action, actions.Open):
            return self._open(replace(record, kind=record.kind or action.kind))
        if isinstance(action, actions.Inspect):
            return form(self._source, record.kind, action.setup, self.reword)
        if record.kind is None:
            raise unknown(action)
        editor = self._editors[record.kind]
        if record.position:
            editor.show(record.done)
        elif not isinstance(action, actions.Configure):
            raise unknown(action)
        match action:
            case actions.Undo():
                # The first step is the reading of the file.
                return self._commit(replace(record, position=max(1, record.position - 1)))
            case actions.Redo():
                position = min(len(record.steps), record.position + 1)
                return self._commit(replace(record, position=position))
            case actions.Export() | actions.Card() | actions.Screens() | actions.Assign():
                return editor.answer(action)
        steps = [*record.done, editor.step(action)]
        if request.trial:
            return self._reply(editor.show(steps), record)
        return self._commit(replace(record, steps=steps, position=len(steps)))

    def _open(self, record: Record) -> Reply:
        self._sent, problem = None, None
        if record.kind is None:
            return {"screen": "choose", "name": record.name}
        editor = self._editors[record.kind]
        if record.position:
            return self._reply(editor.show(record.done), record)
        self._store.save(self._key, record)
        if not is_recording(record.name):
            try:
                first = editor.step(actions.Configure(Setup()))
                return self._commit(replace(record, steps=[first], position=1))
            except PhraselightError as error:
                problem = self.reword(str(error))
        return {"screen": "setup", "name": record.name, "kind": record.kind, "problem": problem}

    def _commit(self, record: Record) -> Reply:
        view = self._editors[record.kind].show(record.done)
        # The last moment at which a job that was cancelled can still change nothing.
        Task("Saving", None)
        record = replace(record, revision=record.revision + 1)
        self._store.save(self._key, record)
        for step in self._record.steps[self._record.position :]:
            if isinstance(step, Grouped) and step not in record.steps:
                with suppress(OSError):
                    shutil.rmtree(self.folder / step.folder)
        return self._reply(view, record)

    def _reply(self, view: View, record: Record) -> Reply:
        content = {} if view.content is self._sent else {"content": view.content}
        self._sent = view.content
        read = next(step for step in reversed(record.done) if isinstance(step, Read | Grouped))
        return content | {
            "screen": record.kind,
            "name": record.name,
            "setup": read.setup,
            "revision": record.revision,
            "canUndo": record.position > 1,
            "canRedo": record.position < len(record.steps),
            "state": view.state,
        }
