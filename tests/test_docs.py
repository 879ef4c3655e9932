import re
from pathlib import Path

from support.runs import ROOT, redqueen


def python_in(page):
    return (ROOT / "docs" / page).read_text("utf-8").split("```python\n")[1].split("```")[0]


def test_the_python_example_runs(capsys):
    exec(python_in("python.md"), {})
    printed = capsys.readouterr().out
    assert ("induced" in printed, printed.endswith("True\n")) == (True, True)


def test_the_smallest_agent_runs():
    Path("smallest.py").write_text(python_in("agents.md"))
    assert redqueen("eval", "--target", "smallest:Agent", "--task", "clinic/book-1", "--json").json["errors"] == 0


def test_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []
