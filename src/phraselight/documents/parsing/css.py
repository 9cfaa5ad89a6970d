"""What a page's own style sheets and style attributes say of each of its elements."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

_PROPERTIES = frozenset(
    """
    color display font-size font-style font-weight height list-style list-style-type max-height
    mso-hide opacity overflow text-decoration text-decoration-line visibility
    background-clip -webkit-background-clip -webkit-text-stroke -webkit-text-stroke-width
    """.split()
)
_DEFAULTS = """
    h1, h2, h3, h4, h5, h6, th { font-weight: bold }
    [hidden], [aria-hidden=true], dialog:not([open]) { display: none }
    .flex, .inline-flex, .grid, .d-flex, .d-inline-flex, .d-grid, .is-flex { display: flex }
    .hidden:not([class*=":"]), .d-none:not([class*="-block"]):not([class*="-flex"]), .is-hidden {
        display: none
    }
"""
"""A browser's own, and the common classes of frameworks, since linked sheets are not fetched."""
# The page is taken as a desktop's screen shows it.
_OTHER_MEDIA = re.compile(r"max-|<|print|speech|prefers|portrait|forced|\bnot\b")
# Each of these looks at all of an element's siblings or children, which takes quadratic time.
_SLOW = re.compile(r"~(?!=)|:has\(|-of-type|\sof\s")
_DEEPEST = 8

Declared = dict[str, str]


class Style(NamedTuple):
    """The properties that are set on an element. Its `style` attribute's are also in `inline`."""

    all: Declared
    inline: Declared


def styles_of(root: Element, sheets: Iterable[str]) -> dict[Element, Style]:
    matchers = [_matcher([_DEFAULTS]), _matcher(sheets)]
    styles = {}
    for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree():
        matches = (match for matcher in matchers for match in matcher.match(wrapper))
        given = [declared for _, _, pseudo, declared in matches if not pseudo]
        given.append(own := _declarations(wrapper.etree_element.get("style", "")))
        cascade = [*(plain for plain, _ in given), *(important for _, important in given)]
        merged = {name: value for declared in cascade for name, value in declared.items()}
        styles[wrapper.etree_element] = Style(merged, own[0] | own[1])
    return styles


def _matcher(sheets: Iterable[str]) -> Any:
    matcher = cssselect2.Matcher()
    for sheet in sheets:
        with suppress(RecursionError):
            for rule in _rules(tinycss2.parse_stylesheet(sheet), 0):
                declared = _declarations(tinycss2.serialize(rule.content))
                if any(declared) and not _SLOW.search(tinycss2.serialize(rule.prelude)):
                    with suppress(cssselect2.SelectorError):
                        for selector in cssselect2.compile_selector_list(rule.prelude):
                            matcher.add_selector(selector, declared)
    return matcher


def _rules(nodes: Iterable[Any], depth: int) -> Iterator[Any]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.content and depth < _DEEPEST:
            is_other = _OTHER_MEDIA.search(tinycss2.serialize(node.prelude).lower())
            if node.lower_at_keyword in ("media", "supports", "layer") and not is_other:
                yield from _rules(tinycss2.parse_rule_list(node.content), depth + 1)


@lru_cache(maxsize=1024)
def _declarations(css: str) -> tuple[Declared, Declared]:
    """The ordinary declarations of a block, and the !important ones."""
    found: tuple[Declared, Declared] = {}, {}
    with suppress(RecursionError):
        for node in tinycss2.parse_blocks_contents(css):
            if node.type == "declaration" and node.lower_name in _PROPERTIES:
                value = tinycss2.serialize(each for each in node.value if each.type != "comment")
                found[node.important][node.lower_name] = value.strip().lower()
    return found
