"""A module for each kind of file that can be marked. `documents.routes.Format` says what it has."""

from phraselight.transcripts import formats as caption_formats

CAPTIONS = caption_formats.FORMATS | {"whisper": caption_formats.JSON_ENDINGS}
"""These all go through the module `captions`."""

FORMATS = {
    "text": (".txt",),
    "markdown": (".md", ".markdown", ".mdx", ".qmd", ".rmd"),
    "html": (".html", ".htm", ".xhtml"),
    "docx": (".docx",),
    "ssml": (".ssml",),
    **CAPTIONS,
    "pptx": (".pptx",),
    "table": (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl", ".ndjson"),
}
"""Each module's name, and the endings of its files. It is imported only when one is met."""
