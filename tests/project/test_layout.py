"""Includes follow the order of folders in docs/architecture.md, and imports make no circle."""

import ast
import graphlib
import re

import pytest
from support import ROOT

CORE = ROOT / "src" / "core"
# What each folder may include, as the manual's table has it.
ROWS = {
    folder: re.findall(r"`([\w/]+)`", includes)
    for folder, includes in re.findall(
        r"^\| `([\w/]+)` \|[^|]+\|([^|]+)\|$", (ROOT / "docs" / "architecture.md").read_text(), re.MULTILINE
    )
    if (CORE / folder).is_dir()
}
SOURCES = [path for path in CORE.rglob("*") if path.is_file()]


def reach(folder):
    return {folder}.union(*map(reach, ROWS[folder]))


def folder_of(path):
    return path.parent.relative_to(CORE).as_posix()


def wrong_includes(path, text):
    names = re.findall(r'^\s*#\s*include "([^"]+)"', text, re.MULTILINE)
    targets = [CORE / name if "/" in name else path.parent / name for name in names]
    return [target.name for target in targets if folder_of(target) not in reach(folder_of(path))]


def test_the_manual_lists_every_folder_above_those_that_it_includes():
    assert set(ROWS) == set(map(folder_of, SOURCES))
    order = list(ROWS)
    assert all(order.index(each) > order.index(folder) for folder in ROWS for each in ROWS[folder])


def test_no_include_points_against_the_order():
    faults = {path.name: wrong_includes(path, path.read_text()) for path in SOURCES}
    assert {name: wrong for name, wrong in faults.items() if wrong} == {}


def test_a_wrong_include_is_noticed():
    text = '#include "base/bits.h"\n#include "chess/board.h"\n#include "engine/open.h"\n'
    assert wrong_includes(CORE / "gype" / "walker.h", text) == ["board.h", "open.h"]


def imports_in(node):
    """Those in functions too, but not those that only a type checker follows."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child)


def order_of_modules(sources):
    graph = {name: set(imports_in(ast.parse(text))) & set(sources) - {name} for name, text in sources.items()}
    return list(graphlib.TopologicalSorter(graph).static_order())


def test_modules_import_each_other_in_no_circle():
    sources = {
        ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(
            ".__init__"
        ): path.read_text("utf-8")
        for path in (ROOT / "src" / "pyboard").rglob("*.py")
    }
    order = order_of_modules(sources)
    assert order.index("pyboard._records.game") < order.index("pyboard._board")
    # The package itself loads its public modules on first use. Any other such import would escape this test.
    assert [name for name, text in sources.items() if re.search("import_module|__import__", text)] == [
        "pyboard"
    ]
    sources["pyboard._records.reader"] += "def late():\n    from pyboard import records\n"
    with pytest.raises(graphlib.CycleError):
        order_of_modules(sources)
