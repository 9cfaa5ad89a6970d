"""The options of `imagine` and `embed`, which `group`, `assign` and `code` build on."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from phraselight.options import Option
from phraselight.runtime.workers import Workers

if TYPE_CHECKING:
    from phraselight.phrases.views.embedding import Embedder


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """Where the models run. These change the speed, and not the result."""

    device: Annotated[str | None, Option("cpu, cuda or mps; by default the best.")] = None
    batch_size: Annotated[int | None, Option("Pictures to generate at once; by default 1.")] = None
    ray: Annotated[
        str | bool,
        Option("Run the models on Ray: here, or at ADDRESS.", kind=str, metavar="[ADDRESS]"),
    ] = False

    @cached_property
    def workers(self) -> Workers:
        return Workers(device=self.device, ray=self.ray, batch_size=self.batch_size)


@dataclass(frozen=True, kw_only=True)
class ImagineOptions(RunOptions):
    """How pictures are generated."""

    generator: Annotated[
        str | None,
        Option("The text-to-image model: paper, sd-turbo, sdxs, lcm, a hub id or a folder."),
    ] = None
    steps: Annotated[int | None, Option("Diffusion steps; by default the generator's own.")] = None
    seed: Annotated[int | None, Option("The seed of generated pictures.")] = None


@dataclass(frozen=True, kw_only=True)
class EmbedOptions(ImagineOptions):
    """How phrases become vectors."""

    by: Annotated[
        str,
        Option(
            "auto, best, spelling, or views joined with +: topic, kind, visual, picture, look, or "
            "a baseline. topic=MODEL takes a hub id or a folder.",
            metavar="VIEWS",
        ),
    ] = "auto"
    language: Annotated[
        str | None, Option("The phrases' language, such as de; else detected.", metavar="CODE")
    ] = None

    def embedder(self, *, contexts: bool = False, pictures: bool = False) -> "Embedder":
        """The embedder for a list that has contexts or pictures, or neither."""
        from phraselight.phrases.views.embedding import Embedder

        by = self.by
        # The bundled views read neither contexts nor pictures.
        if by == "auto" and contexts:
            by = "kind+topic"
        if pictures and self.by in ("auto", "best"):
            by += "+picture+visual"
        embedder = Embedder.of(by, self.generator, self.steps, self.seed, self.language)
        embedder.check(contexts=contexts, pictures=pictures)
        return embedder
