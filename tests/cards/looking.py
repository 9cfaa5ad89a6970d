"""Ways of looking at a finished card."""

import io

import numpy as np
from PIL import Image
from pypdf import PdfReader

SIXTY = (
    "We spent the first year building what we thought people wanted, and the second year "
    "**listening** to what they actually said. The difference was humbling. Nobody asked for more "
    "features; they asked for **fewer surprises**. So we cut the product in half, fixed what "
    "remained, and learned that **trust** is earned slowly, in small moments, when nobody is "
    "keeping score."
)


def pixels(card):
    return np.asarray(Image.open(io.BytesIO(card.to("png"))).convert("RGB")).astype(int)


def share_of(card, color):
    """The share of a card's pixels that have this colour."""
    return (abs(pixels(card) - list(bytes.fromhex(color[1:]))) <= 2).all(axis=2).mean()


def pdf_texts(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def unspaced(text):
    return "".join(text.split())


def scene(card):
    return card._page.tiles[0].scene


def runs(line):
    return [run for segment in line.segments for run in segment.runs]


def lines(card):
    return ["".join(run.shown for run in runs(line)) for line in scene(card).lines]


def families(card):
    return {family for run in scene(card).runs() for family in run.fonts}
