"""Grouping with real weights, on lists that no setting was chosen on."""

import pytest

from phraselight import group
from phraselight.corpora.metrics import agreement
from tests.phrases import lists


@pytest.mark.parametrize(("name", "least"), [("THINGS", 0.9), ("KEYWORDS", 0.9), ("ANSWERS", 0.7)])
def test_the_released_views_find_the_classes(real_views, name, least):
    classes = getattr(lists, name)
    phrases, truth = lists.rows(classes)
    assert agreement(truth, group(phrases, k=len(classes), by=real_views).labels).acc >= least
