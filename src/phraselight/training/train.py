"""Files in, a trained model's folder out."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from pkgutil import resolve_name

from phraselight.emphasis.manifest import MANIFEST
from phraselight.emphasis.scorer import load_scorer, model_folder, score_corpus
from phraselight.errors import UsageError, require_extra, spell
from phraselight.files.replacing import check_folder
from phraselight.text.language import ENGLISH
from phraselight.training.heldout import scores_by_genre
from phraselight.training.labelled import LabelledText
from phraselight.training.reading import read_data
from phraselight.training.recipes import Recipe, find_recipe
from phraselight.training.settings import Settings, TrainingRun

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainingResult:
    """Held-out scores by genre, of the model that training started from and of the saved one."""

    before: dict[str, float]
    after: dict[str, float]


def train(files: Sequence[Path], output: Path, name: str, settings: Settings) -> TrainingResult:
    recipe = _checked_recipe(name, settings)
    require_extra("models", "Training")
    check_folder(output, MANIFEST)
    texts, held_out = read_data(files, settings.language)
    has_start = settings.base or settings.start_from or settings.shared_vocabulary
    if "start_from" in recipe.options and not has_start:
        own_style = all(text.genre in ("marked texts", "filler") for text in texts)
        if any(text.language != ENGLISH for text in texts):
            settings = replace(settings, start_from="multilingual")
            log.info("Starting from the bundled multilingual model.")
        elif own_style and name == "finetune":
            settings = replace(settings, start_from="bundled")
            log.info("Starting from the bundled model.")
    before = _score(settings.start_from, held_out) if settings.start_from else {}

    from phraselight.training.loop import fingerprint, without_denormals

    work = output.resolve().with_name(f"{output.resolve().name}.checkpoint")
    key = fingerprint(name, texts, replace(settings, device=None))
    log.info("Training %s on %d texts, with %d held out.", name, len(texts), len(held_out))
    run = TrainingRun(name, texts, held_out, settings, output, work / f"{key}.safetensors")
    with without_denormals():
        resolve_name(recipe.trainer)(run)
    for checkpoint in work.glob("*.safetensors"):
        checkpoint.unlink()
    if work.is_dir() and not any(work.iterdir()):
        work.rmdir()
    return TrainingResult(before, _score(output, held_out))


def _checked_recipe(name: str, settings: Settings) -> Recipe:
    recipe = find_recipe(name)
    taken = recipe.options | {"language"}
    for field in fields(settings):
        if getattr(settings, field.name) != field.default and field.name not in taken:
            raise UsageError(f"the recipe {name} does not take {spell(field.name)}. Leave it out.")
    for needed in sorted({"teacher", "elmo", "glove"} & recipe.options):
        if not getattr(settings, needed):
            raise UsageError(f"the recipe {name} needs {spell(needed)}. See docs/training.md.")
    if settings.base and settings.start_from:
        both = f"{spell('base')} and {spell('start_from')}"
        raise UsageError(f"{both} do not go together. Give one of them.", option="base")
    return recipe


def _score(model: str | Path, texts: Sequence[LabelledText]) -> dict[str, float]:
    scorer = load_scorer(model_folder(model))
    return scores_by_genre(texts, score_corpus(scorer, [text.tokens for text in texts]))
