"""Writes a record as Markdown, HTML or JSON. Text is escaped, so it cannot turn into markup."""

import html
import json
import re
from collections.abc import Callable, Iterable

from ctov_tui.games.fireteam.exports.document import (
    Block,
    Card,
    Drawing,
    Facts,
    Grid,
    Heading,
    Paragraph,
    ParagraphStyle,
    document,
)
from ctov_tui.games.fireteam.exports.record import Record
from ctov_tui.kernel.words import printable, slug

# What starts markup in CommonMark, or in GitHub's tables, strikethrough, math, mentions and links.
_MARKUP = re.compile(r"[\\`*_\[\]#|~$@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.I)
_LINE_PREFIXES = {ParagraphStyle.DETAIL: ("- ", "  "), ParagraphStyle.SECRET: ("> Secret: ", "> ")}
"""In Markdown, for a paragraph's first line and for its later lines."""
_FACTS_ACROSS = 6
_STYLE = """
body { font: 11pt/1.45 Georgia, serif; color: #111; background: #fff;
       max-width: 44em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h1, h2, h3, h4, h5, th { font-family: Helvetica, Arial, sans-serif; break-after: avoid }
h2 { border-bottom: 2px solid; margin-top: 2em }
h3 { margin: 1.2em 0 .3em } h4, h5 { margin: 1em 0 .2em; font-size: 1em } p { margin: .4em 0 }
.detail { font: 9pt/1.35 Helvetica, Arial, sans-serif; color: #444; margin: .1em 0 .1em 1.5em }
.step { font: bold 9pt Helvetica, Arial, sans-serif; margin: .6em 0 .1em 1.5em; break-after: avoid }
.secret { border-left: 3px solid #900; padding-left: .6em; font-style: italic }
table { border-collapse: collapse; width: 100%; margin: .6em 0; font-size: 10pt }
th, td { border: 1px solid #999; padding: .2em .5em; text-align: left }
th { font-size: 9pt; background: #eee } tr, pre, section, .wide { break-inside: avoid }
pre { font-size: 9pt } pre, .wide { overflow-x: auto }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(13em, 45%), 1fr));
     gap: 0 1.2em; margin: .8em 0; font-size: 10pt }
dl div { display: flex; justify-content: space-between; border-bottom: 1px solid #ccc }
dd { margin: 0 0 0 .5em; font-weight: bold; text-align: right }
nav a { margin-right: 1em; color: inherit; white-space: nowrap }
@media (max-width: 30em) { th, td { padding: .2em; font-size: 8pt } }
section { border: 1px solid; padding: 0 1em .5em; margin: 1em 0 }
@page { margin: 18mm }
@media print { body { margin: 0; max-width: none } h2 ~ h2 { break-before: page }
               nav { display: none } pre, .wide { overflow: visible } }
"""


def as_json(record: Record) -> str:
    return json.dumps(record, indent=2) + "\n"


def _lines(text: str) -> list[str]:
    return [line for each in text.split("\n") if (line := printable(each).strip())]


def _one_line(text: str) -> str:
    return " ".join(_lines(text))


def _escaped_markdown(text: str) -> str:
    line = _one_line(text)

    def escape(found: re.Match[str]) -> str:
        # "1." and "1)" begin a list only at the start of a line.
        harmless = found[0] in ".)" and line[found.start() - 1].isdigit()
        return found[0] if harmless and not line[: found.start()].isdigit() else f"\\{found[0]}"

    return html.escape(_MARKUP.sub(escape, line), quote=False)


def _markdown(block: Block) -> str:
    if isinstance(block, Card):
        return "\n\n".join(map(_markdown, block.blocks))
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_escaped_markdown(block.text)}"
    if isinstance(block, Drawing):
        fence = "`" * max(3, *(row.count("`") + 1 for row in block.rows))
        return "\n".join((f"{fence}text", *block.rows, fence))
    if isinstance(block, Facts):
        names, values = zip(*block.pairs, strict=True)
        starts = range(0, len(names), _FACTS_ACROSS)
        spans = (slice(start, start + _FACTS_ACROSS) for start in starts)
        return "\n\n".join(_markdown(Grid(names[span], (values[span],))) for span in spans)
    if isinstance(block, Grid):
        rows = [" | ".join(map(_escaped_markdown, row)) for row in (block.header, *block.rows)]
        rows.insert(1, " | ".join(["---"] * len(block.header)))
        return "\n".join(f"| {row} |" for row in rows)
    if block.style is ParagraphStyle.STEP:
        return f"**{_escaped_markdown(block.text)}**"
    first, later = _LINE_PREFIXES.get(block.style, ("", ""))
    return first + f"\\\n{later}".join(map(_escaped_markdown, _lines(block.text)))


def as_markdown(record: Record) -> str:
    parts: list[str] = []
    previous_is_item = False
    for block in document(record):
        # Details are the items of a list, which have no blank line between them.
        is_item = isinstance(block, Paragraph) and block.style is ParagraphStyle.DETAIL
        parts += ["\n" if is_item and previous_is_item else "\n\n", _markdown(block)]
        previous_is_item = is_item
    return "".join(parts[1:]) + "\n"


def _tagged(tag: str, texts: Iterable[str], attributes: str = "") -> str:
    return "".join(f"<{tag}{attributes}>{html.escape(_one_line(text))}</{tag}>" for text in texts)


def _html(block: Block) -> str:
    if isinstance(block, Card):
        return "\n".join(("<section>", *map(_html, block.blocks), "</section>"))
    if isinstance(block, Heading):
        anchor = f' id="{slug(block.text)}"' if block.level == 2 else ""
        return _tagged(f"h{block.level}", [block.text], anchor)
    if isinstance(block, Facts):
        pairs = (_tagged("dt", [name]) + _tagged("dd", [value]) for name, value in block.pairs)
        return f"<dl>{''.join(f'<div>{pair}</div>' for pair in pairs)}</dl>"
    if isinstance(block, Drawing):
        return "<pre>" + html.escape("\n".join(block.rows)) + "</pre>"
    if isinstance(block, Grid):
        body = "\n".join(f"<tr>{_tagged('td', row)}</tr>" for row in block.rows)
        head = f"<thead><tr>{_tagged('th', block.header)}</tr></thead>"
        return f'<div class="wide"><table>{head}\n<tbody>{body}</tbody></table></div>'
    text = f"Secret: {block.text}" if block.style is ParagraphStyle.SECRET else block.text
    return f'<p class="{block.style}">{"<br>".join(map(html.escape, _lines(text)))}</p>'


def as_html(record: Record) -> str:
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    title, *blocks = document(record)
    parts = (each.text for each in blocks if isinstance(each, Heading) and each.level == 2)
    links = " ".join(_tagged("a", [part], f' href="#{slug(part)}"') for part in parts)
    lines = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tagged("title", [record["campaign"]]),
        f"<style>{_STYLE}</style>\n</head>\n<body>",
        _html(title),
        f"<nav>{links}</nav>",
        *map(_html, blocks),
        "</body>\n</html>\n",
    )
    return "\n".join(lines)


FORMATS: dict[str, Callable[[Record], str]] = {
    "markdown": as_markdown,
    "html": as_html,
    "json": as_json,
}
