"""`phraselight embed`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from phraselight.cli import phrase_options as shared
from phraselight.cli.options import given, with_flags
from phraselight.cli.terminal import say
from phraselight.errors import UsageError
from phraselight.phrases.views.options import EmbedOptions

_BLOCK = 4096


@with_flags(EmbedOptions)
def embed(
    file: shared.File,
    output: Annotated[Path, Option("-o", "--output", help="The .npy file to write.")],
    column: shared.Column = None,
    context: shared.Context = None,
    pictures: shared.Pictures = None,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    header: shared.Header = None,
    **flags: Any,
) -> None:
    """Write a vector for each row. A blank row gets zeros."""
    from numpy.lib.format import write_array_header_1_0

    from phraselight.files.replacing import check_writable, writing
    from phraselight.phrases.items import collect
    from phraselight.phrases.views.embed import embed_items

    if output.suffix.lower() != ".npy":
        raise UsageError(
            f"embed writes a NumPy file, so {output} must end in .npy.", option="output"
        )
    options = EmbedOptions(**given(flags))
    embedder = options.embedder(pictures=pictures is not None, contexts=context is not None)
    check_writable(output)
    read = shared.read_input(
        file, column, encoding, sheet, header, context=context, pictures=pictures
    )
    items = collect(read.phrases, contexts=read.contexts, pictures=read.pictures)
    vectors = embed_items(items, embedder, options.workers)
    shape = (len(items.rows), vectors.shape[1])
    # In blocks: with their repeats, a million rows would be gigabytes.
    with writing(output) as draft, draft.open("wb") as stream:
        write_array_header_1_0(stream, {"descr": "<f4", "fortran_order": False, "shape": shape})
        for start in range(0, shape[0], _BLOCK):
            stream.write(vectors[items.rows[start : start + _BLOCK]].astype("<f4").tobytes())
    say(f"Wrote {shape[0]:,} vectors of {shape[1]:,} numbers to {output}.")
