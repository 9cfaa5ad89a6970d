"""Runs each command of the base install, or of `[video]`, once, outside the checkout.

`make installs` calls this with the Python of a fresh environment. It needs only that environment.
"""

import logging
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

HERE = Path(__file__).parent
PROGRAM = shutil.which("phraselight", path=sysconfig.get_path("scripts"))

# Each command, the file that it writes, and something that the file must hold.
RUNS = {
    "base": [
        ('emphasize "Tickets are not refundable." -o a.md', "a.md", "**not refundable**"),
        ('emphasize "Die Karten sind heute 30 % billiger." -o de.md', "de.md", "**"),
        ('emphasize "今天所有的面包都是半价。" -o zh.md', "zh.md", "**"),
        ("emphasize -i talk.srt -o a.vtt", "a.vtt", "<b>"),
        ("emphasize -i talk.json -o a.ass", "a.ass", "Dialogue:"),
        ("emphasize -i notes.md -o b.md", "b.md", "**"),
        ("emphasize -i page.html -o a.html", "a.html", "<strong>"),
        ("emphasize -i letter.docx -o a.docx", "a.docx", "word/document.xml"),
        ("emphasize -i deck.pptx -o a.pptx", "a.pptx", "ppt/slides/"),
        ('card "Small steps still count." --theme brand.toml -o a.png', "a.png", "PNG"),
        ("card -i quotes.csv -o a.pdf", "a.pdf", "%PDF"),
        ("group answers.csv --other -o g.xlsx --save g --report g.html", "g.html", "breakfast"),
        ("group things.txt --by spelling --threshold 0.6 -o d.csv", "d.csv", "group"),
        ("assign g g.xlsx --column Answer -o g.csv", "g.csv", "parking"),
        ("code answers.csv --codebook codebook.csv -o c.csv", "c.csv", "coded_by"),
        ("embed things.txt -o v.npy", "v.npy", "NUMPY"),
    ],
    "video": [
        ("caption speech.mp4 --speech-model tiny -o heard.srt", "heard.srt", "window"),
        ("caption speech.mp4 --transcript heard.srt -o drawn.mp4", "drawn.mp4", "avc1"),
    ],
}


def run(command, file, expected):
    logging.info("phraselight %s", command)
    done = subprocess.run([PROGRAM, *shlex.split(command)], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    assert expected.encode() in Path(file).read_bytes(), f"{file} lacks {expected}"


def open_the_app():
    logging.info("phraselight app")
    with subprocess.Popen([PROGRAM, "app", "--no-browser"], stdout=subprocess.PIPE) as app:
        try:
            address = app.stdout.readline().decode().strip()
            with build_opener(ProxyHandler({})).open(address, timeout=60) as page:
                assert b"Phraselight" in page.read()
        finally:
            app.terminate()


def main(install):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(HERE.parents[1] / "examples", Path(scratch, "examples"))
        shutil.copy(HERE / "speech.mp4", folder)
        os.environ.pop("PYTHONPATH", None)
        for name in ("CACHE", "STATE", "WORK"):
            os.environ[f"PHRASELIGHT_{name}"] = str(Path(scratch, name))
        os.chdir(folder)
        for each in RUNS[install]:
            run(*each)
        if install == "base":
            open_the_app()
            subprocess.run([PROGRAM, "cache"], check=True)
        os.chdir(HERE)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    main(sys.argv[1])
