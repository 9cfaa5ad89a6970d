"""A module for each kind of file that can be marked. `documents.routes.Format` says what it has."""

FORMATS = {
    "text": (".txt",),
    "markdown": (".md", ".markdown", ".mdx", ".qmd", ".rmd"),
    "html": (".html", ".htm", ".xhtml"),
    "docx": (".docx",),
    "ssml": (".ssml",),
    "srt": (".srt",),
    "vtt": (".vtt",),
    "sbv": (".sbv",),
    "ass": (".ass", ".ssa"),
    "whisper": (".json", ".json3"),
    "pptx": (".pptx",),
    "table": (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl", ".ndjson"),
}
"""Each module's name, and the endings of its files. It is imported only when one is met."""
