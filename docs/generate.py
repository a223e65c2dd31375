"""Writes api.md from the header, and the tables of options.md from the library.

Usage: python3 docs/generate.py build/libkriga.so
"""

import ctypes
import re
import sys
from collections.abc import Iterator
from pathlib import Path

DOCS = Path(__file__).parent


def option_tables(library: ctypes.CDLL) -> Iterator[str]:
    """A study's and a bandit's own rows come before those of a fit."""
    for scope in ("gp", "select", "study", "bandit"):
        options, table = ctypes.c_void_p(), ctypes.c_char_p()
        library.kriga_options_new(scope.encode(), ctypes.byref(options), None)
        library.kriga_options_help(options, ctypes.byref(table), None)
        text = (table.value or b"").decode()
        yield text if scope == "gp" else text.split("| `kernel`")[0]


def prose(comment: str) -> str:
    text = re.sub(r"\n \* *", "\n", comment).strip()
    parts = re.sub(r"docs/(\w+\.md)", r"[\1](\1)", text).split("`")
    return "`".join(
        part if i % 2 else re.sub(r"([*<])", r"\\\1", part) for i, part in enumerate(parts)
    )


def api(header: str) -> Iterator[str]:
    yield "# The C API\n\nThis page is generated from [`kriga.h`](../include/kriga/kriga.h)."
    conventions = re.findall(r"(?m)^ \* ([A-Z]\w+\.) +(.*(?:\n \*   .*)*)", header)
    yield "\n".join(f"- **{topic}** {prose(text)}" for topic, text in conventions)
    declaration = r"(?:typedef )?enum[^}]*}.*?;|[a-z][^\n]*kriga_.*?;"
    pieces = rf"/\* ---- (.*?) ---- \*/|(?:/\*\*(.*?)\*/\n)?^({declaration})"
    for title, comment, code in re.findall(pieces, header, re.DOTALL | re.MULTILINE):
        if title:
            yield f"## {prose(title)}"
            continue
        yield "\n".join(f"    {line}" for line in code.splitlines())
        if comment:
            yield prose(comment)


if __name__ == "__main__":
    tables, page = option_tables(ctypes.CDLL(sys.argv[1])), DOCS / "options.md"
    old_table = r"(?m)^\| option \| takes.*\n(?:\|.*\n)+"
    page.write_text(re.sub(old_table, lambda _: next(tables), page.read_text()))
    header = (DOCS.parent / "include/kriga/kriga.h").read_text()
    (DOCS / "api.md").write_text("\n\n".join(api(header)) + "\n")
