"""The five tables of Visually-Enhanced Phrase Understanding (Hsu et al. 2023), as printed."""

from dataclasses import dataclass

from phraselight.phrases.views.catalog import SIGLIP


@dataclass(frozen=True)
class Row:
    title: str
    view: str
    printed: str
    """ACC/NMI on CoNLL2003, BC5CDR, W-NUT 2017 and MIT-Movie, and their mean if it is printed."""
    steps: int | None = None
    picture_seeds: int = 1


@dataclass(frozen=True)
class PaperTable:
    title: str
    rows: tuple[Row, ...]
    spread: bool = False
    """Show the standard deviation over the picture seeds."""


BEST = Row("Text and image", "look", ".775/.457 .800/.325 .446/.338 .937/.647 .740/.442", None, 3)

_ROBERTA = Row("RoBERTa-base", "roberta", ".633/.362 .519/.001 .425/.211 .697/.227 .568/.200")
_CLIP_TEXT = Row("CLIP text", "clip-text", ".728/.392 .521/.003 .464/.320 .784/.358 .624/.268")
_CLIP_CONTEXTUAL = Row(
    "CLIP text, contextual",
    "clip-text-contextual",
    ".743/.460 .831/.430 .420/.260 .773/.340 .692/.373",
)
_ONE_SEED = ".771/.451 .844/.406 .434/.332 .935/.641 .746/.458"

# fmt: off
TABLES = {
    "1": PaperTable("Table 1: entity clustering", (
        Row("BERT-base", "bert", ".394/.021 .711/.201 .252/.026 .589/.014 .486/.065"),
        Row("BERT-large", "bert-large", ".415/.020 .551/.005 .318/.025 .680/.013 .490/.016"),
        _ROBERTA,
        Row("RoBERTa-large", "roberta-large", ".601/.241 .744/.294 .379/.057 .541/.005 .566/.149"),
        Row("LUKE-base", "luke", ".653/.281 .519/.006 .301/.199 .843/.343 .570/.207"),
        Row("LUKE-large", "luke-large", ".688/.348 .756/.340 .324/.208 .734/.271 .625/.292"),
        Row("Phrase-BERT", "phrase-bert", ".619/.339 .597/.061 .423/.246 .914/.559 .638/.301"),
        Row("UCTopic", "uctopic", ".682/.335 .933/.677 .287/.140 .807/.307 .677/.365"),
        Row("UCTopic, contextual", "uctopic-contextual",
            ".759/.425 .946/.710 .391/.387 .601/.107 .674/.407"),
        _CLIP_TEXT,
        _CLIP_CONTEXTUAL,
        Row("Image", "clip-image", ".738/.414 .734/.197 .432/.293 .895/.525 .698/.357", None, 3),
        BEST,
    )),
    "2": PaperTable("Table 2: three diffusion seeds", (
        Row("Image", "clip-image",
            ".738±.025/.414±.028 .734±.033/.197±.069 .432±.024/.293±.035 .895±.034/.525±.056",
            None, 3),
        Row("Text and image", "look",
            ".775±.009/.457±.016 .800±.031/.325±.070 .446±.015/.338±.015 .937±.001/.647±.013",
            None, 3),
    ), spread=True),
    "3": PaperTable("Table 3: separately trained encoders, and CLIP", (
        _ROBERTA,
        Row("ViT-B/32", "vit-image", ".629/.343 .668/.109 .380/.238 .895/.523 .643/.303"),
        Row("RoBERTa-base and ViT-B/32", "roberta-vit",
            ".656/.361 .668/.109 .386/.237 .894/.521 .651/.307"),
        _CLIP_TEXT,
        Row("CLIP image", "clip-image", ".749/.423 .757/.197 .426/.279 .928/.600 .710/.375"),
        Row("CLIP text and image", "look", _ONE_SEED),
    )),
    "4": PaperTable("Table 4: contextual prompts", (
        Row("Plain text, plain image", "look", _ONE_SEED),
        Row("Contextual text, plain image", "look-contextual-text",
            ".766/.445 .853/.429 .424/.308 .937/.643 .745/.456"),
        Row("Contextual text and image", "look-contextual",
            ".742/.406 .872/.503 .409/.236 .888/.487 .728/.408"),
        _CLIP_CONTEXTUAL,
    )),
    "5": PaperTable("Table 5: diffusion steps", (
        Row("Image, 10", "clip-image", ".746/.420 .722/.153 .446/.308 .932/.615 .712/.374", 10),
        Row("Image, 30", "clip-image", ".745/.420 .759/.198 .435/.285 .929/.604 .717/.377", 30),
        Row("Image, 50", "clip-image", ".749/.423 .757/.197 .426/.279 .928/.600 .715/.375", 50),
        Row("Text and image, 10", "look", ".783/.474 .824/.348 .427/.315 .940/.652 .744/.447", 10),
        Row("Text and image, 30", "look", ".771/.450 .849/.430 .443/.341 .937/.646 .750/.467", 30),
        Row("Text and image, 50", "look", ".772/.451 .844/.406 .434/.332 .935/.641 .746/.458", 50),
    )),
    "siglip": PaperTable("The rows of Tables 1, 3 and 4 that read only text, on a stand-in", (
        Row("SigLIP in CLIP's place: text", f"clip-text={SIGLIP}", _CLIP_TEXT.printed),
        Row("The same, contextual", f"clip-text-contextual={SIGLIP}", _CLIP_CONTEXTUAL.printed),
    )),
}
# fmt: on
