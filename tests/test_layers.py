import re
from pathlib import Path

import redqueen

LAYERS = [
    ["recognition", "replies"],
    ["world"],
    ["audit"],
    ["witness"],
    ["models"],
    ["agents", "browser", "suites"],
    ["outside"],
    ["runner"],
    ["mint"],
    ["search", "evaluation"],
    ["comparison", "fixing"],
    ["runs", "doctor"],
    ["report"],
    ["cli"],
]
RANK = {package: rank for rank, packages in enumerate(LAYERS) for package in packages}


def test_a_package_imports_only_from_earlier_ones():
    upward = [
        f"{path} imports {imported}"
        for path in Path(redqueen.__file__).parent.glob("*/*.py")
        for imported in re.findall(r"from redqueen\.(\w+)", path.read_text("utf-8"))
        if imported != path.parent.name and RANK.get(imported, -1) >= RANK[path.parent.name]
    ]
    assert upward == []
