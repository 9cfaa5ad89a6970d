"""A file's marked text in the two forms that a clipboard holds: HTML, and plain text."""

from itertools import groupby

from phraselight.documents.export import paragraphs
from phraselight.documents.file_draft import FileDraft
from phraselight.emphasis.markup import html
from phraselight.emphasis.spans import StressedText, rewritten
from phraselight.files.decoding import decode, encodable
from phraselight.text.passage import TextRun

_LISTS = {
    "dot": ("<ul>", "</ul>"),
    "number": ("<ol>", "</ol>"),
    "letter": ('<ol type="a">', "</ol>"),
}


def as_plain_text(draft: FileDraft) -> str:
    """The text with **stars** round its stressed words, and nothing escaped."""
    if _is_markdown(draft):
        return _markdown(draft)
    lines = (
        rewritten(text.text, text.spans, lambda span: f"**{span.text}**", str)
        for text, _ in _texts(draft)
    )
    return encodable(("\n" if draft.document.separate else "\n\n").join(lines))


def as_html(draft: FileDraft) -> str:
    if _is_markdown(draft):
        from phraselight.documents.formats.markdown import rendered

        return rendered(_markdown(draft))
    blocks = []
    for bullet, group in groupby(_texts(draft), key=lambda pair: pair[1].bullet):
        items = []
        for text, first in group:
            tag = "li" if bullet else "h2" if first.role == "title" else "p"
            marked = html.to_html(text, draft.options.look)
            items += [f'<{tag} dir="auto">{marked}</{tag}>'] * bool(text.text.strip())
        blocks.append("\n".join(items).join(_LISTS.get(bullet, ("", ""))))
    return encodable("\n".join(blocks))


def _is_markdown(draft: FileDraft) -> bool:
    """Whether to copy the file's own Markdown, with its links and code. Not if it hides text."""
    return draft.format == "markdown" and not draft.document.has_hidden


def _markdown(draft: FileDraft) -> str:
    marked = draft.marked(draft.source)
    return encodable(decode(marked, name=str(draft.source), encoding=draft.options.encoding).text)


def _texts(draft: FileDraft) -> list[tuple[StressedText, TextRun]]:
    if draft.document.separate:
        return [(text, TextRun("", 0, 0)) for text in draft.texts()]
    return [pair for choice in draft.choices() for pair in paragraphs(choice)]
