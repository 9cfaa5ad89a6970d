"""How the views that are named one by one are grouped: K-means on their 64 principal axes."""

import warnings
from collections.abc import Sequence

import numpy as np

from phraselight.phrases.clustering.centres import Centres
from phraselight.phrases.clustering.neighbours import one_thread, spread
from phraselight.phrases.clustering.space import Space, Views, Weights
from phraselight.phrases.views.encoders.encoder import Vectors

# A split counts if it removes more than a + b/n of the variance of n phrases. The second term is
# what a split removes by chance. Chosen on the tuning sets and on short lists drawn from them.
_LEAST_GAINS = {"coarse": (0.016, 3.0), "normal": (0.004, 2.3), "fine": (0.0005, 1.3)}

_AXES = 64
_AXES_SAMPLE = 10_000
_TREE_SAMPLE = 3000
_STARTS = 10
_START_SAMPLE = 20_000


def find_centres(
    views: Views, weights: Sequence[float], votes: Weights, k: int | None, detail: str, seed: int
) -> Centres:
    """The centres of the best of ten starts. A long list tries its starts on a sample."""
    from sklearn.cluster import KMeans

    # It warns when there are fewer different points than groups, which callers report.
    with one_thread(), warnings.catch_warnings(action="ignore"):
        space = Space.around(views, weights, votes).reduced(views, votes, _AXES, _AXES_SAMPLE)
        points, lengths = space.project_all(views)
        k = k or choose_k(points, detail)
        rows = spread(len(points), max(_START_SAMPLE, 4 * k))
        model = KMeans(k, n_init=_STARTS, random_state=seed)
        model.fit(points[rows], sample_weight=votes[rows])
        if len(rows) < len(points):
            model = KMeans(k, init=model.cluster_centers_, n_init=1)
            model.fit(points, sample_weight=votes)
    centres = np.asarray(model.cluster_centers_, np.float32)
    return Centres(space, centres, np.arange(k), float(np.median(lengths)))


def choose_k(points: Vectors, detail: str) -> int:
    """Count the splits of Ward's tree that matter. The best silhouette nearly always says 2."""
    from scipy.cluster.hierarchy import ward

    sample = points[spread(len(points), _TREE_SAMPLE)]
    if len(sample) < 3:
        return 1
    gains = ward(sample)[:, 2] ** 2
    least, chance = _LEAST_GAINS[detail]
    k = 1 + int((gains > (least + chance / len(sample)) * gains.sum()).sum())
    return max(k, 2) if gains.sum() > 0 else 1
