"""`phraselight train`"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from phraselight.cli.options import given
from phraselight.cli.terminal import say
from phraselight.training.recipes import RECIPES


def train(
    files: Annotated[
        list[Path],
        Argument(
            help="A text a line with **bold** words, tables of genre and text or folders of them, "
            "or the SemEval or CAD21 format."
        ),
    ],
    output: Annotated[Path, Option("-o", "--output", help="The model's folder.")],
    language: Annotated[
        str | None, Option(help="The texts' language, such as de. By default it is detected.")
    ] = None,
    recipe: Annotated[str, Option(help=f"One of: {', '.join(RECIPES)}.")] = "finetune",
    base: Annotated[str | None, Option(help="The pretrained encoder: a hub id or folder.")] = None,
    start_from: Annotated[
        str | None,
        Option(help='Go on from a trained model: a folder, "bundled" or "multilingual".'),
    ] = None,
    epochs: Annotated[int | None, Option(min=1, help="Passes over the data.")] = None,
    learning_rate: Annotated[float | None, Option(min=1e-9, help="The peak rate.")] = None,
    seed: Annotated[int, Option(min=0, help="The random seed.")] = 0,
    device: Annotated[str | None, Option(help="cpu, cuda or mps; by default the best.")] = None,
    float32: Annotated[bool, Option("--float32", help="Save full weights, not int8.")] = False,
    prune: Annotated[
        float | None,
        Option(min=0, max=0.95, help="Remove this share of the feed-forward neurons, for speed."),
    ] = None,
    layers: Annotated[
        int | None, Option(min=1, help="Keep only this many of the lowest layers, for speed.")
    ] = None,
    shared_vocabulary: Annotated[
        bool,
        Option("--shared-vocabulary", help="Use the package's multilingual vocabulary, unsaved."),
    ] = False,
    teacher: Annotated[
        list[str] | None, Option(help="distil: a fine-tuned model to learn from. Repeatable.")
    ] = None,
    variants: Annotated[
        int | None, Option(min=0, help="distil: how many variants of each text to make.")
    ] = None,
    unlabelled: Annotated[
        list[Path] | None,
        Option(help="distil: more texts, as a file, or a fortune or WordNet folder. Repeatable."),
    ] = None,
    unlabelled_limit: Annotated[
        int | None, Option(min=1, help="distil: the most texts to take from each source.")
    ] = None,
    exclude: Annotated[
        list[Path] | None, Option(help="distil: texts to keep out of the extra ones. Repeatable.")
    ] = None,
    elmo: Annotated[
        Path | None, Option(help="A folder with ELMo's options.json and HDF5 weights.")
    ] = None,
    glove: Annotated[Path | None, Option(help="GloVe vectors in their text format.")] = None,
    layer_size: Annotated[
        int | None, Option(min=2, help="The BiLSTM's size; by default the paper's.")
    ] = None,
) -> None:
    """Train an emphasis model. Run the same command again to resume."""
    flags = given(locals())
    from phraselight.training.settings import Settings
    from phraselight.training.train import train as train_model

    settings = Settings(**{key: flags[key] for key in flags.keys() - {"files", "output", "recipe"}})
    outcome = train_model(files, output, recipe, settings)
    for genre, score in outcome.after.items():
        before = f"{outcome.before[genre]:.3f} before, " if outcome.before else ""
        typer.echo(f"Held-out score on {genre}: {before}{score:.3f}{' after' if before else ''}")
    say(f"Saved. Use it with: phraselight emphasize --model {output}")
