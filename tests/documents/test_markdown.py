import re

import pytest
from markdown_it import MarkdownIt

from phraselight import PhraselightError
from phraselight.documents.formats.markdown import LONGEST_PARAGRAPH
from phraselight.documents.parsing.commonmark import DEEPEST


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
    assert mark("# A heading #\n", "md", titles=True) == "# A *heading* #\n"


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
        return "".join(f"{'  ' * level}- So we go onward\n" for level in range(depth))

    assert mark(nested(DEEPEST), "md", top=1).count("**") == 2 * DEEPEST
    with pytest.raises(PhraselightError, match=f"line {DEEPEST + 1}: nested past"):
        mark(nested(DEEPEST + 1), "md")


@pytest.mark.parametrize(
    "kept",
    [
        '--8<-- "snippets/intro.md"',
        "--8<--\nsnippets/intro.md\n\nsnippets/outro.md\n--8<--",
        "import Tabs from '@theme/Tabs';\nimport { Chart, Legend } from './charts'",
        "import * as icons from 'icons'",
        "export const meta = {\n  title: 'Spring news',\n\n  author: 'The desk',\n}",
        "export default function Layout({ children }) {\n  return children\n}",
        "<Tabs defaultValue={first}\n  values={items.map(item => item.label)} lazy>",
        '{{< figure src="a.png"\n\ncaption="Spring garden" >}}',
        "{{< mermaid >}}\n\ngraph left right\n\n{{< /mermaid >}}",
        "{% highlight ruby %}\n\nputs value\n\n{% endhighlight %}",
        "{{ site.data | where: {kind: 'news'} | first }}",
        "<%= render partial %> %% private remark %% ![[other note]]",
        "<<< @/snippets/example.js",
        '!include "chapters/first.md"',
        "@import 'chapters/first.md'",
        "include::chapters/first.adoc[]",
        "> [!NOTE] Spring garden",
        '=== "First tab"',
        "/// warning | Spring garden",
        "::youtube[Spring garden]{id=1}",
        "*[HTML]: Hyper Text Markup Language",
        "due date:: next spring",
        "^first-block",
    ],
)
def test_what_other_tools_add_to_markdown_is_left_as_it_is(mark, kept):
    for end in ("\n", "\r\n"):
        source = f"{kept}\n\nWe won ^block1\n".replace("\n", end)
        assert mark(source, "mdx", share=1.0) == source.replace("We won", "**We won**")


@pytest.mark.parametrize(
    "source",
    [
        "import duties rose",
        "export markets grew",
        "```\n{ {% raw %}\n```\n\nmarkets grew\n\n```\n} {% endraw %}\n```",
        "`{` markets grew `}`",
        "{{% note %}}\n\nmarkets grew\n\n{{% /note %}}",
    ],
)
def test_prose_that_only_looks_like_such_syntax_is_marked(mark, source):
    assert "**" in mark(source, "md")
