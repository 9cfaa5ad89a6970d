"""The paper's BiLSTMs, as data. Importing this loads no model library."""

from dataclasses import dataclass

WORD_BERT, POS, SENT_BERT, ELMO, GLOVE = "word-bert", "pos", "sent-bert", "elmo", "glove"
WORD_ROBERTA = "word-roberta"


@dataclass(frozen=True)
class BiLstmRecipe:
    features: tuple[str, ...]
    attention: bool = False
    single_label: bool = False
    """Learn the majority's label (SL-BiLSTM), not the distribution of votes (DL-BiLSTM)."""
    epochs: int = 10

    @property
    def options(self) -> frozenset[str]:
        sources = {"base" if "bert" in name else name for name in self.features}
        return frozenset({"layer_size", *sources})


def _baseline(feature: str, *, attention: bool = False, single_label: bool = False) -> BiLstmRecipe:
    return BiLstmRecipe((feature,), attention, single_label, epochs=160)


BILSTMS = {
    "model-1": BiLstmRecipe((WORD_BERT,)),
    "model-2": BiLstmRecipe((WORD_BERT, POS)),
    "model-3": BiLstmRecipe((WORD_BERT, POS, SENT_BERT)),
    "model-4": BiLstmRecipe((ELMO,)),
    "model-5": BiLstmRecipe((ELMO, POS)),
    "model-6": BiLstmRecipe((ELMO, POS, SENT_BERT)),
    "dl-elmo-attention": _baseline(ELMO, attention=True),
    "dl-glove": _baseline(GLOVE),
    "dl-glove-attention": _baseline(GLOVE, attention=True),
    "sl-glove": _baseline(GLOVE, single_label=True),
    "sl-glove-attention": _baseline(GLOVE, attention=True, single_label=True),
    "sl-elmo": _baseline(ELMO, single_label=True),
    "sl-elmo-attention": _baseline(ELMO, attention=True, single_label=True),
    # Not in the paper: Models 4 and 6 with frozen RoBERTa where they have ELMo.
    "stand-in-4": BiLstmRecipe((WORD_ROBERTA,)),
    "stand-in-6": BiLstmRecipe((WORD_ROBERTA, POS, SENT_BERT)),
}
