"""`phraselight embed`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from phraselight.cli import phrase_options as shared
from phraselight.cli.terminal import say
from phraselight.errors import UsageError

_BLOCK = 4096


def embed(
    file: shared.File,
    output: Annotated[Path, Option("-o", "--output", help="The .npy file to write.")],
    column: shared.Column = None,
    by: shared.By = "kind+topic",
    language: Annotated[
        str | None, Option(metavar="CODE", help="For auto and best; by default it is detected.")
    ] = None,
    context: shared.Context = None,
    pictures: shared.Pictures = None,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    header: shared.Header = None,
    generator: shared.Generator = None,
    steps: shared.Steps = None,
    seed: shared.Seed = None,
    device: shared.Device = None,
    batch_size: shared.BatchSize = None,
    ray: shared.Ray = None,
) -> None:
    """Write a vector for each row. A blank row gets zeros."""
    from numpy.lib.format import write_array_header_1_0

    from phraselight.files.replacing import check_writable, writing
    from phraselight.phrases.views.embed import embed_items
    from phraselight.phrases.views.embedding import Describer
    from phraselight.runtime.workers import Workers

    if output.suffix.lower() != ".npy":
        raise UsageError(f"embed writes a NumPy file, so {output} must end in .npy.")
    describer = Describer.of(by, generator, steps, seed, language)
    describer.check(pictures=pictures is not None, contexts=context is not None)
    workers = Workers(device=device, ray=ray or False, batch_size=batch_size)
    check_writable(output)
    _, items = shared.read_items(
        file, column, encoding, sheet, header, context=context, pictures=pictures
    )
    vectors = embed_items(items, describer, workers)
    shape = (len(items.rows), vectors.shape[1])
    # In blocks: with their repeats, a million rows would be gigabytes.
    with writing(output) as draft, draft.open("wb") as stream:
        write_array_header_1_0(stream, {"descr": "<f4", "fortran_order": False, "shape": shape})
        for start in range(0, shape[0], _BLOCK):
            stream.write(vectors[items.rows[start : start + _BLOCK]].astype("<f4").tobytes())
    say(f"Wrote {shape[0]:,} vectors of {shape[1]:,} numbers to {output}.")
