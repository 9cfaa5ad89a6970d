"""`phraselight train`"""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from phraselight.cli.options import given, with_flags
from phraselight.cli.terminal import say
from phraselight.training.recipes import RECIPES
from phraselight.training.settings import Settings


@with_flags(Settings)
def train(
    files: Annotated[
        list[Path],
        Argument(
            help="A text a line with **bold** words, tables of genre and text or folders of them, "
            "or the SemEval or CAD21 format."
        ),
    ],
    output: Annotated[Path, Option("-o", "--output", help="The model's folder.")],
    recipe: Annotated[str, Option(help=f"One of: {', '.join(RECIPES)}.")] = "finetune",
    **flags: Any,
) -> None:
    """Train an emphasis model. Run the same command again to resume."""
    from phraselight.training.train import train as train_model

    outcome = train_model(files, output, recipe, Settings(**given(flags)))
    for genre, score in outcome.after.items():
        before = f"{outcome.before[genre]:.3f} before, " if outcome.before else ""
        typer.echo(f"Held-out score on {genre}: {before}{score:.3f}{' after' if before else ''}")
    say(f"Saved. Use it with: phraselight emphasize --model {output}")
