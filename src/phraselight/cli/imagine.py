"""`phraselight imagine`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from phraselight.cli import phrase_options as shared
from phraselight.cli.options import given, with_flags
from phraselight.cli.terminal import say
from phraselight.errors import require_extra
from phraselight.phrases.views.options import ImagineOptions


@with_flags(ImagineOptions)
def imagine(
    file: shared.File,
    output: Annotated[Path, Option("-o", "--output", help="The folder for the pictures.")],
    column: shared.Column = None,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    header: shared.Header = None,
    **flags: Any,
) -> None:
    """Generate a picture for each distinct phrase. Run it again to resume."""
    from phraselight.phrases.items import collect
    from phraselight.phrases.views import imagine as imagining
    from phraselight.pictures.album import SHEET, check_album, write_album
    from phraselight.pictures.generators import choose_generator

    require_extra("imagine", "Generating pictures")
    options = ImagineOptions(**given(flags))
    chosen = choose_generator(options.generator, options.steps, options.seed)
    items = collect(shared.read_input(file, column, encoding, sheet, header).phrases)
    items.check_any()
    check_album(output, items.spellings)
    pictures = imagining.imagine(
        dict.fromkeys(filter(None, items.for_rows(items.spellings))), **given(flags)
    )
    write_album(output, [(picture.phrase, picture.path) for picture in pictures], chosen)
    made = sum(picture.path is not None for picture in pictures)
    say(f"Pictures written: {made:,}. See them all in {output / SHEET}.")
