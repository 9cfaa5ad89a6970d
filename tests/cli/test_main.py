import signal
import subprocess
import sys
import warnings

import pytest

from phraselight.errors import InputError, PhraselightWarning, UsageError

COMMAND = [sys.executable, "-m", "phraselight"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")


def command_doing(action, cli, monkeypatch):
    monkeypatch.setattr("phraselight.cli.cache._contents", action)
    return cli("cache", "clear")


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (UsageError("wrong call."), 2, "error: wrong call.\n"),
        (InputError("bad \x1b[2J file."), 1, "error: bad \\x1b[2J file.\n"),
        (OSError(28, "No space left", "out"), 1, "error: out: No space left.\n"),
        (MemoryError(), 1, "error: out of memory. Split the input, or close other programs.\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_failure_is_an_exit_code_and_a_line(error, code, message, cli, monkeypatch):
    def fail(*_):
        raise error

    result = command_doing(fail, cli, monkeypatch)
    assert (result.code, result.out, result.err) == (code, "", message)


def test_only_our_own_warnings_are_shown(cli, monkeypatch):
    def warn(*_):
        warnings.warn("a library's", UserWarning, stacklevel=1)
        warnings.warn("ours", PhraselightWarning, stacklevel=1)
        raise InputError("stop")

    assert command_doing(warn, cli, monkeypatch).err == "warning: ours\nerror: stop\n"


@pytest.mark.parametrize("arguments", [["paint"], ["train"], ["train", "a", "-o", "b", "--fast"]])
def test_a_wrong_call_exits_with_2(arguments, cli):
    result = cli(*arguments)
    assert (result.code, result.out, "Usage:" in result.err) == (2, "", True)


def test_the_version_is_printed(cli):
    result = cli("--version")
    assert (result.code, result.out.split()[0]) == (0, "phraselight")


def test_help_imports_no_model_library():
    code = "import sys; from phraselight.cli.main import run; run(['-h']); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"emphasize", "bench"} <= set(words)
    assert {"torch", "transformers", "onnxruntime", "sklearn", "tokenizers"}.isdisjoint(words)


@posix
@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_stopped_command_keeps_the_old_file_and_says_nothing(stop, code, tmp_path):
    (output := tmp_path / "out.md").write_text("old")
    with subprocess.Popen(
        [*COMMAND, "emphasize", "-o", output],
        # A shell's background job would hand down a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **PIPES,
    ) as process:
        # More than a pipe holds, so this returns only once the command is at work.
        process.stdin.write((b"Keep going" + b" " * 4000 + b"\n") * 100)
        process.stdin.flush()
        process.send_signal(stop)
        assert process.wait(60) == code
        assert process.stderr.read().strip() == b""
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@posix
def test_a_closed_pipe_ends_the_command_quietly():
    with subprocess.Popen([*COMMAND, "emphasize"], **PIPES) as process:
        process.stdout.close()
        _, errors = process.communicate(b"Keep going\n", timeout=60)
    assert (process.returncode, errors) == (1, b"")
