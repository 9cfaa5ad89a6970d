import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test reads or fills the user's cache."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("PHRASELIGHT_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session", autouse=True)
def own_ledger(tmp_path_factory):
    """Nor the user's ledger of results."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHRASELIGHT_STATE", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of public benchmark data."""
    folder = os.environ.get("PHRASELIGHT_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the benchmark data: set PHRASELIGHT_DATA to its folder")
    return Path(folder)


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs `phraselight` in this process."""
    from phraselight.cli.main import run

    def call(*arguments):
        capsys.readouterr()
        code = run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """`tiny("clip")` is the folder of a tiny model with random weights, made once."""
    made = {}

    def folder_of(name):
        if name not in made:
            from tests import tiny_picture_models, tiny_text_models

            folder = tmp_path_factory.mktemp(name)
            if name == "uctopic":
                tiny_picture_models.tiny_luke(folder, head=True)
            else:
                builders = vars(tiny_text_models) | vars(tiny_picture_models)
                builders[f"tiny_{name}"](folder)
            made[name] = str(folder)
        return made[name]

    return folder_of


@pytest.fixture(scope="session")
def tiny_views(tiny):
    """The default views, on tiny models."""
    return f"kind={tiny('distilbert')}+topic={tiny('bert')}"


@pytest.fixture(scope="session")
def real_views():
    """The default views' own models, which are downloaded if need be."""
    from phraselight.errors import ModelError
    from phraselight.phrases.views.catalog import choose_views
    from phraselight.phrases.views.embedding import Embedder

    try:
        Embedder(choose_views("kind+topic")).revisions()
    except ModelError as error:
        pytest.skip(f"needs the default models: {error}")
    return "kind+topic"


@pytest.fixture(scope="session")
def browser():
    """Without Chromium, the tests of pages fail: they are never skipped."""
    from phraselight.research.benchmarks.browser import chromium

    with chromium() as launched:
        yield launched


# A notice goes after some seconds, which a test on a busy machine may take to look at it.
LASTING_NOTICES = """{
  const later = setTimeout;
  setTimeout = (run, ...rest) => (run.name === "clearNotice" ? 0 : later(run, ...rest));
}"""


@pytest.fixture
def page(browser):
    """A script's error, a breach of the page's policy or a request elsewhere fails the test."""
    context = browser.new_context(viewport={"width": 1200, "height": 800}, reduced_motion="reduce")
    context.set_default_timeout(30_000)
    context.add_init_script(LASTING_NOTICES)
    tab, faults = context.new_page(), []
    local = ("http://127.0.0.1:", "file:", "data:", "blob:")
    tab.on("pageerror", lambda error: faults.append(error.stack))
    tab.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    tab.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    tab.on("dialog", lambda box: box.accept() if box.type == "beforeunload" else faults.append(box))
    # Playwright starts to catch file choosers only a moment after it has a listener.
    tab.on("filechooser", lambda _: None)
    yield tab
    context.close()
    assert faults == []
