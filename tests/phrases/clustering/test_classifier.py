import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.kernel_ridge import KernelRidge

from phraselight.phrases.clustering.classifier import Classifier, Kernel, one_hot

KERNELS = (Kernel(1.0, 2.0), Kernel(0.5))


def blobs(count, classes=4, seed=0):
    """Unit vectors around one direction for each class, and a sparse view of the same."""
    rng = np.random.default_rng(seed)
    labels = rng.integers(classes, size=count)
    points = np.eye(12, dtype=np.float32)[labels] + rng.normal(0, 0.25, (count, 12)).astype("f4")
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return [points, csr_array(points * (points > 0.3))], labels


def rows(features, some):
    return [matrix[some] for matrix in features]


def test_scores_are_those_of_scikit_learns_kernel_ridge():
    (features, labels), (new, _) = blobs(60), blobs(9, seed=1)
    ridges = np.linspace(0.5, 5, 60)

    def gram(a, b):
        return np.exp(2 * (a[0] @ b[0].T - 1)) + 0.5 * (a[1] @ b[1].T).toarray()

    reference = KernelRidge(kernel="precomputed")
    reference.fit(gram(features, features), np.eye(4)[labels], sample_weight=1 / ridges)
    scores = Classifier.fit(KERNELS, features, one_hot(labels, 4), ridges).scores(new)
    assert scores == pytest.approx(reference.predict(gram(new, features)), abs=2e-3)


def test_left_out_scores_are_those_of_a_fit_without_the_example():
    features, labels = blobs(40)
    targets = np.eye(4)[labels]
    found = Classifier.fit(KERNELS, features, targets, 0.5, leave_out=[3, 17]).left_out
    for row, scores in zip([3, 17], found, strict=True):
        rest = np.delete(np.arange(40), row)
        refit = Classifier.fit(KERNELS, rows(features, rest), targets[rest], 0.5)
        assert scores == pytest.approx(refit.scores(rows(features, [row]))[0], abs=1e-4)


def test_a_probe_is_scored_as_if_its_example_were_left_out():
    (features, labels), (probes, _) = blobs(40), blobs(2, seed=1)
    targets, rest = np.eye(4)[labels], np.delete(np.arange(40), 3)
    found = Classifier.fit(KERNELS, features, targets, 0.5, leave_out=[3, 3], probes=probes)
    refit = Classifier.fit(KERNELS, rows(features, rest), targets[rest], 0.5)
    assert found.left_out == pytest.approx(refit.scores(probes), abs=1e-4)


def test_landmarks_come_near_the_exact_fit():
    features, labels = blobs(600)
    exact, near = (
        Classifier.fit(KERNELS, features, one_hot(labels, 4), 2, leave_out=range(50), landmarks=n)
        for n in (600, 200)
    )
    assert len(near.coefficients) == 200
    assert np.abs(exact.scores(features) - near.scores(features)).mean() < 0.01
    assert np.abs(exact.left_out - near.left_out).mean() < 0.01
    assert np.abs(near.left_out - near.scores(rows(features, slice(50)))).mean() > 0.002


@pytest.mark.parametrize("landmarks", [1000, 100])
def test_one_trusted_example_outweighs_many_doubted_ones(landmarks):
    features, labels = blobs(400)
    labels[7], ridges = 4, np.full(400, 10.0)
    ridges[7] = 0.01
    fitted = Classifier.fit(KERNELS, features, one_hot(labels, 5), ridges, landmarks=landmarks)
    assert fitted.scores(rows(features, [7])).argmax() == 4


def test_repeated_examples_can_be_landmarks():
    features, labels = blobs(5)
    again = np.tile(np.arange(5), 40)
    fitted = Classifier.fit(
        KERNELS, rows(features, again), np.eye(4)[labels[again]], 1, landmarks=50
    )
    assert fitted.scores(features).argmax(1).tolist() == labels.tolist()
