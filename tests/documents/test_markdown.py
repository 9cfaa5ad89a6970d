import re

import pytest
from markdown_it import MarkdownIt

from phraselight import PhraselightError
from phraselight.documents.commonmark import DEEPEST
from phraselight.documents.formats.markdown import LONGEST_PARAGRAPH


@pytest.mark.parametrize(
    "other",
    [
        "`some code`",
        "[a link](http://example.org/path 'its title')",
        "![a picture](file.png)",
        "<http://example.org>",
        "www.example.org",
        "user@example.org",
        "<kbd>some keys</kbd>",
        "<!-- a comment -->",
        "<name>",
        "<first name> <Badge>some <name> tag</Badge>",
        "$some + maths$",
        "$$some + maths$$",
        "\\(some + maths\\)",
        "{{ a.template }}",
        "[^note]",
        "[[Wiki page]]",
        ":smile:",
    ],
)
def test_only_the_prose_of_a_paragraph_is_marked(mark, other):
    assert mark(f"Some {other} prose\n", "md", share=1) == f"**Some** {other} **prose**\n"


@pytest.mark.parametrize(
    "block",
    [
        "---\ntitle: Front matter\n\ntags: more words\n---",
        "+++\ntitle = 'Front matter'\n+++",
        "```\nfenced code\n```",
        "    indented code",
        "<div>\nsome html\n</div>",
        "$$\nsome\n\nmaths\n$$",
        "\\begin{align}\nsome maths\n\\end{align}",
        "[a label]: target.html 'its title'",
        "# A heading",
        "It has *its own* emphasis",
    ],
)
def test_only_blocks_of_prose_are_marked(mark, block):
    assert mark(f"{block}\n\nSome prose\n", "md", share=1) == f"{block}\n\n**Some prose**\n"


@pytest.mark.parametrize("tag", ["<code>", "<a href='x'>", "<SCRIPT>"])
def test_code_or_a_link_that_is_left_open_holds_the_rest_of_its_paragraph(mark, tag):
    assert mark(f"Some {tag} more words\n", "md", share=1) == f"**Some** {tag} more words\n"


def test_marks_land_on_their_words_in_lists_quotations_and_tables(mark):
    expected = (
        "1. **1 1**\n\t**lazy line**  \n> > - [x] **deep down**\n\n"
        "| a b | a b |\n|-|-|\n| **a** \\| **b** | **a b** |\n\n**It costs $5 or $10**\n"
    )
    assert mark(expected.replace("**", ""), "md", share=1) == expected


def test_headings_are_marked_on_request(mark):
    assert mark("# A heading #\n", "md", titles=True) == "# A **heading** #\n"


@pytest.mark.filterwarnings("ignore::phraselight.PhraselightWarning")
@pytest.mark.parametrize(
    ("text", "word"),
    [("价格$5很低", "$5"), ("2*3 is", "3"), ("a **b c", "c"), ("*so it is*", "so"), ("a_ b", "a")],
)
def test_a_mark_is_read_as_bold_beside_any_punctuation(mark, text, word):
    page = MarkdownIt().render(mark(text, "md", top=0, always=word))
    assert re.findall("<strong>(.*?)</strong>", page) == [word]
    assert re.sub("</?strong>", "", page) == MarkdownIt().render(text)


def test_an_endless_paragraph_is_refused_with_its_line(mark):
    with pytest.raises(PhraselightError, match="line 3: a paragraph is over the limit"):
        mark("Hi\n\n" + "a" * (LONGEST_PARAGRAPH + 1), "md")


def test_nesting_is_marked_up_to_the_limit_and_refused_past_it(mark):
    def nested(depth):
        return "".join(f"{'  ' * level}- Go on\n" for level in range(depth))

    assert mark(nested(DEEPEST), "md", top=1).count("**") == 2 * DEEPEST
    with pytest.raises(PhraselightError, match=f"line {DEEPEST + 1}: nested past"):
        mark(nested(DEEPEST + 1), "md")
