"""Many cards at once: a file for each in a folder, or a page for each in one PDF."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from phraselight.cards.designer import Design, Designer
from phraselight.cards.drawing.rendering import CardFormat, Page, parse_format, render_pages
from phraselight.cards.sheets.file_names import FileNames
from phraselight.cards.sheets.rows import Post
from phraselight.errors import InputError, OutputError, UsageError
from phraselight.files.replacing import write_bytes
from phraselight.progress import Task
from phraselight.runtime.threads import in_threads
from phraselight.themes.fonts import font_book

MOST_CARDS = 5000
MOST_PAGES = 1000


def check_count(count: int, *, in_one_file: bool) -> None:
    most, what = (MOST_PAGES, "one PDF") if in_one_file else (MOST_CARDS, "one run")
    if count > most:
        raise InputError(
            f"{count:,} cards are over the limit of {most:,} for {what}. Split the input."
        )


class Batch:
    """Posts, laid out. One that fails at any step leaves `designs` and joins `faults`."""

    def __init__(self, designer: Designer, posts: Sequence[Post]) -> None:
        self._posts = posts
        self._faults: dict[int, str] = {}
        self.designs: dict[int, Design] = {}
        task = Task("Laying out", len(posts))
        for index, post in enumerate(posts):
            with self._row(index):
                self.designs[index] = designer.design(post.text, post.options)
            task.advance()

    @property
    def faults(self) -> list[str]:
        """What was wrong with each bad row, after its place in the sheet."""
        return [f"{self._posts[i].place}: {fault}" for i, fault in sorted(self._faults.items())]

    def write_folder(self, folder: Path, kind: CardFormat) -> None:
        def draw(named: tuple[int, Path]) -> None:
            index, path = named
            with self._row(index):
                write_bytes(path, self.designs[index].draw(parse_format(path.suffix)))

        paths = self._paths(folder, kind)
        task = Task("Drawing", len(paths))
        for _ in in_threads(draw, sorted(paths.items())):
            task.advance()

    def deck(self) -> bytes:
        """A PDF with a page for each card."""
        paths = dict.fromkeys(path for d in self.designs.values() for path in d.book.paths)
        return render_pages(self._pages(), "pdf", font_book(paths), "")

    def _paths(self, folder: Path, kind: CardFormat) -> dict[int, Path]:
        # The photo of a bad row is as much the user's as any other.
        photos = [Path(post.options.background) for post in self._posts if post.options.background]
        sources = [path for design in self.designs.values() for path in design.sources()]
        names = FileNames(folder, f".{kind}", [*photos, *sources])
        digits, paths = max(3, len(str(len(self._posts)))), {}
        # Names from the sheet come first, so that a made-up one never takes their place.
        for index in sorted(self.designs, key=lambda index: not self._posts[index].file):
            post, text = self._posts[index], self.designs[index].emphasis.text
            with self._row(index):
                if post.file:
                    paths[index] = names.asked(post.file, post.place)
                else:
                    paths[index] = names.numbered(f"{index + 1:0{digits}}", text)
        return paths

    def _pages(self) -> Iterator[Page]:
        task = Task("Drawing", len(self.designs))
        for index, design in list(self.designs.items()):
            page = None
            with self._row(index):
                page = design.page()
            if page:
                yield page
            task.advance()

    @contextmanager
    def _row(self, index: int) -> Iterator[None]:
        try:
            yield
        except (InputError, UsageError, OutputError) as error:
            self._faults[index] = str(error)
            self.designs.pop(index, None)
