"""Every word shaded by its score."""

from phraselight.emphasis.markup import ansi, html, markdown
from phraselight.emphasis.spans import StressedText, Word, rewritten
from phraselight.text.look import Look

_WARM = (255, 140, 0)


def ansi_heatmap(emphasis: StressedText, look: Look) -> str:
    colored = look.color is not None or ansi.color_wanted()

    def shade(word: Word) -> str:
        start = ansi.opener(look, colored=False) if word.emphasized else ""
        text = ansi.escape(word.text)
        if not colored:
            return f"{start}{text}{ansi.RESET if start else ''} ({word.score:.2f})"
        red, green, blue = (round(255 + (c - 255) * word.score) for c in look.color or _WARM)
        ink = 16 if 0.3 * red + 0.59 * green + 0.11 * blue > 110 else 231
        return f"{start}\x1b[38;5;{ink};48;2;{red};{green};{blue}m{text}{ansi.RESET}"

    return rewritten(emphasis.text, emphasis.words, shade, ansi.escape)


def html_heatmap(emphasis: StressedText, look: Look) -> str:
    red, green, blue = look.color or _WARM

    def shade(word: Word) -> str:
        start, end = html.tags(Look(look.style)) if word.emphasized else ("", "")
        score = f"{word.score:.2f}"
        return (
            f'<span title="{score}" style="background:rgba({red},{green},{blue},{score})">'
            f"{start}{html.escape(word.text)}{end}</span>"
        )

    return rewritten(emphasis.text, emphasis.words, shade, html.escape)


def markdown_heatmap(emphasis: StressedText, look: Look) -> str:
    """Markdown has no shades, so each score is written out."""

    def shade(word: Word) -> str:
        before = emphasis.text[word.start - 1 : word.start]
        text = markdown.escape(word.text)
        if word.emphasized:
            text = text.join(markdown.marks(word.text, look, before, " "))
        return f"{text} ({word.score:.2f})"

    return markdown.escape_blocks(rewritten(emphasis.text, emphasis.words, shade, markdown.escape))
