import os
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
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_stopped_command_keeps_the_old_file_and_says_nothing(name, code, tmp_path):
    stop = getattr(signal, name)
    (output := tmp_path / "out.md").write_text("old")
    with subprocess.Popen(
        [*COMMAND, "emphasize", "-o", output, "--force"],
        # A shell's background job would hand down a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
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
def test_ctrl_c_during_the_first_imports_says_nothing(tmp_path):
    (tmp_path / "typer.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    result = subprocess.run(
        [*COMMAND, "--help"],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        check=False,
    )
    assert (result.returncode, result.stderr) == (130, b"")


@posix
def test_a_closed_pipe_ends_the_command_quietly():
    with subprocess.Popen([*COMMAND, "emphasize"], **PIPES) as process:
        process.stdout.close()
        _, errors = process.communicate(b"Keep going\n", timeout=60)
    assert (process.returncode, errors) == (1, b"")


def started(work, *arguments, before=""):
    """A command whose whole work is the statement `work`, which runs beside an open draft."""
    code = f"""
import hashlib, os, pathlib, signal, sys, threading, time
from phraselight.cli import main
from phraselight.files.atomic import writing
signal.signal(signal.SIGINT, signal.default_int_handler)
{before}
def run(arguments):
    with writing(pathlib.Path(arguments[0])) as draft:
        draft.write_text("new")
        {work}
main.run = run
main.main()
"""
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, timeout=60, check=False)


@posix
def test_ctrl_c_does_not_wait_for_a_native_call(tmp_path):
    interrupt = "threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()"
    endless = "hashlib.pbkdf2_hmac('sha512', b'', b'', 2**31 - 1)"
    result = started(f"{interrupt}; {endless}", tmp_path / "out")
    assert (result.returncode, result.stderr, list(tmp_path.iterdir())) == (130, b"", [])


@posix
def test_nohup_is_obeyed(tmp_path):
    nohup = "signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    result = started("signal.raise_signal(signal.SIGHUP)", tmp_path / "out", before=nohup)
    assert (result.returncode, (tmp_path / "out").read_text()) == (0, "new")


def with_closed(stream, *arguments):
    command = [*COMMAND, *arguments]
    return subprocess.run(
        command, capture_output=True, preexec_fn=lambda: os.close(stream), check=False
    )


@posix
@pytest.mark.parametrize("stream", [1, 2])
def test_a_closed_stream_that_is_not_needed_does_no_harm(stream, tmp_path):
    result = with_closed(stream, "emphasize", "Never give up", "-o", tmp_path / "out.md")
    assert (result.returncode, result.stderr) == (0, b"")
    assert (tmp_path / "out.md").read_text().replace("**", "").strip() == "Never give up"


@posix
@pytest.mark.parametrize("arguments", [["emphasize", "Never give up"], ["--version"]])
def test_a_result_for_a_closed_output_is_an_error(arguments):
    result = with_closed(1, *arguments)
    assert (result.returncode, result.stderr[:32]) == (1, b"error: standard output is closed")


@pytest.mark.parametrize(
    ("arguments", "stream"), [(["cache"], "stdout"), (["emphasize", "-i", "缓存.txt"], "stderr")]
)
def test_a_redirected_stream_is_utf_8_whatever_its_code_page(arguments, stream, tmp_path):
    legacy = {"PYTHONIOENCODING": "cp1252", "PHRASELIGHT_CACHE": str(tmp_path / "缓存")}
    result = subprocess.run(
        [*COMMAND, *arguments], capture_output=True, env=os.environ | legacy, check=False
    )
    assert "缓存" in getattr(result, stream).decode()
