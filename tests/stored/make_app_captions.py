"""Wrote `app/format-1-captions`, with release 0.1.0 and its tests on the path:

    python make_app_captions.py FOLDER

answers.json has the text and the stressed words that the release showed after each step.
"""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import phraselight
from tests.app.conftest import App

SPEECH = "The ferry leaves at noon today. Bring a coat. It gets cold on deck."
SUBTITLES = """\
1
00:00:00,500 --> 00:00:02,000
Our spring sale ends

2
00:00:02,000 --> 00:00:05,000
on Friday at five. The sale is <b>online</b> too.

3
00:00:05,500 --> 00:00:08,000
- Is the sale big?
- [laughs] It is very big.
"""
JAPANESE = ["駅", "まで", "歩き", "ます。", "地図", "は", "要り", "ません。"]


def recording(*inputs):
    path = Path(mkdtemp(), "made.webm")
    picture = ["-f", "lavfi", "-i", "color=black:s=90x160:d=8:r=2"]
    subprocess.run(["ffmpeg", "-v", "error", *picture, *inputs, "-b:a", "16k", path], check=True)
    return path.read_bytes()


def main(folder):
    os.environ["PHRASELIGHT_WORK"] = folder
    phraselight.caption = partial(phraselight.caption, speech_model="tiny")
    app, answers = App(), {}

    def take(name, content, steps, subtitles=None):
        work, view, answers[name] = app.add(name, content), {}, []
        view |= app.act(work, "open")
        if view["screen"] == "setup":
            transcript = subtitles and app.attach(work, "a.srt", subtitles)
            view |= app.act(
                work, "configure", setup={"hints": "ferry, deck"}, transcript=transcript
            )
        for type, *values in [("density", 0), *steps]:
            words = [w for p in view["content"]["passages"] for w in p["parts"][1::2]]
            names = {
                "density": ["value"],
                "stress": ["words", "stressed"],
                "retype": ["passage", "text"],
                "rule": ["word", "rule"],
                "restyle": ["look"],
            }.get(type, [])
            if type == "stress":
                values[0] = [[n for n, w in enumerate(words) if w == values[0][0]][values[0][1]]]
            view |= app.act(work, type, **dict(zip(names, values, strict=True)))
            assert "error" not in view, view
            parts = [p["parts"] for p in view["content"]["passages"]]
            marks = zip((w for p in parts for w in p[1::2]), view["state"]["marks"], strict=True)
            text, stressed = " ".join(map("".join, parts)), [w for w, m in marks if m in "s+a"]
            is_drafted = view["state"]["density"] is None
            answers[name].append({"text": text, "stressed": None if is_drafted else stressed})

    speech = Path(mkdtemp(), "speech.wav")
    subprocess.run(["espeak-ng", "-s", "150", "-w", speech, SPEECH], check=True)
    heard = [
        ("stress", ("ferry", 0), True),
        ("retype", 0, "Today the last ferry leaves at noon."),
        ("stress", ("last", 0), True),
        ("retype", 1, "Bring a warm coat. Or two."),
        ("retype", 2, "Or even three."),
        ("stress", ("three", 0), True),
        ("restyle", {"preset": "pill", "color": "#d92d20"}),
        ("restyle", {"preset": "boxed", "position": "top"}),
    ]
    take("heard.webm", recording("-i", speech), heard)
    own = [
        ("stress", ("spring", 0), True),
        ("rule", "big", "always"),
        ("reset",),
        ("density", 0),
        ("stress", ("sale", 1), True),
        ("stress", ("online", 0), False),
        ("retype", 0, "Our big summer sale closes on Sunday."),
        ("retype", 1, "The sale is online as well."),
        ("retype", 0, "Our big summer sale closes."),
        ("stress", ("very", 0), True),
        ("retype", 3, "It is very, very large."),
        ("stress", ("summer", 0), True),
        ("rule", "well", "always"),
    ]
    take("subtitled.webm", recording(), own, SUBTITLES)
    words = [{"word": w, "start": n / 2, "end": n / 2 + 0.5} for n, w in enumerate(JAPANESE)]
    japanese = [("retype", 0, "学校まで歩きます。"), ("stress", ("地図", 0), True)]
    take(
        "walk.json",
        json.dumps({"segments": [{"text": "".join(JAPANESE), "words": words}]}),
        japanese,
    )
    app.stop()
    Path(folder, "answers.json").write_text(json.dumps(answers, indent=1, ensure_ascii=False))


if __name__ == "__main__":
    main(sys.argv[1])
