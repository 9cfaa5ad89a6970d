"""A page on which groups are read and corrected, in one file that works offline."""

from phraselight.phrases.groups.report.page import write_report

__all__ = ["write_report"]
