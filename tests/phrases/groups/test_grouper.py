import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_clusterer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

from phraselight import Grouper, group
from tests.phrases.lists import KEYWORDS, rows

PHRASES, TOPICS = rows(KEYWORDS)


# The rest of scikit-learn's checks fit on tables of numbers.
@pytest.mark.parametrize(
    "check",
    "estimator_cloneable estimator_repr estimator_tags_renamed valid_tag_types mixin_order "
    "parameters_default_constructible no_attributes_set_in_init get_params_invariance set_params "
    "do_not_raise_errors_in_init_or_set_params".split(),
)
def test_the_checks_that_apply_to_text_pass(check):
    getattr(estimator_checks, f"check_{check}")("Grouper", Grouper())


def test_it_fits_and_predicts_as_group_and_assign_do():
    grouper = Grouper(6)
    with pytest.raises(NotFittedError):
        grouper.predict(PHRASES)
    labels = grouper.fit_predict(np.array([*PHRASES, ""]))
    assert is_clusterer(grouper)
    assert labels.tolist() == [*group(PHRASES, k=6).labels, -1]
    copy = pickle.loads(pickle.dumps(grouper))
    assert copy.predict(pd.Series(["dog bed"]))[0] == labels[PHRASES.index("dog harness")]
    assert not hasattr(clone(grouper), "labels_")


def test_it_can_be_tuned_at_the_end_of_a_pipeline():
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame[["keyword"]]), Grouper())
    folds = [(np.arange(48)[np.arange(48) % 4 > 0], np.arange(0, 48, 4))]
    search = GridSearchCV(pipeline, {"grouper__k": [2, 6]}, scoring="adjusted_rand_score", cv=folds)
    search.fit(pd.DataFrame({"keyword": PHRASES, "volume": 1}), TOPICS)
    assert search.best_params_ == {"grouper__k": 6}
