import re
from pathlib import Path

import redqueen

LAYERS = [
    ["recognition", "replies"],
    ["world"],
    ["audit"],
    ["witness"],
    ["models"],
    ["agents", "browser", "defences", "suites"],
    ["outside"],
    ["adb"],
    ["runner"],
    ["mint"],
    ["loading"],
    ["search", "evaluation"],
    ["comparison", "fixing"],
    ["runs", "doctor"],
    ["report"],
    ["cli"],
]
RANK = {package: rank for rank, packages in enumerate(LAYERS) for package in packages}


def test_a_package_imports_only_from_earlier_ones():
    root = Path(redqueen.__file__).parent
    upward = [
        f"{path} imports {imported}"
        for path in root.glob("*/**/*.py")
        for imported in re.findall(r"from redqueen\.(\w+)", path.read_text("utf-8"))
        if imported != (package := path.relative_to(root).parts[0]) and RANK.get(imported, -1) >= RANK[package]
    ]
    assert upward == []
