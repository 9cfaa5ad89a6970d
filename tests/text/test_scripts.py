from phraselight.text.scripts import has_other_script, has_right_to_left, reads_from_the_right


def test_only_words_in_another_script_count_as_one():
    assert all(map(has_other_script, ["Привет", "say 你好", "مرحبا", "नमस्ते", "किताबें"]))
    assert not any(map(has_other_script, ["Crème brûlée", "Happy π day 🎉", "5 µm", "Tiếng Việt"]))


def test_the_first_letter_sets_the_direction():
    assert reads_from_the_right("50% שלום world")
    assert has_right_to_left("say سلام")
    assert not reads_from_the_right("say سلام")
    assert not has_right_to_left("Привет")
