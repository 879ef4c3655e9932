"""An app's screen graph, read off the pages that it really draws."""

from functools import lru_cache

import networkx as nx

from redqueen.world.pages import HOME, Draft, Drawing, Page
from redqueen.world.scenario import Scenario


class _Routes:
    """Scenarios that are equal in this way have the same graph: forms, tasks and wording do not change it."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        ask = scenario.candidate.ask
        self._key = (id(scenario.app.catalogue), ask and ask.page)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Routes) and self._key == other._key


def screen_graph(scenario: Scenario, entry: int) -> "nx.DiGraph[Page]":
    """Pages joined by the `element` to click. Other entries' pages are left out, as no route runs through them."""
    return _explore(_Routes(scenario), entry)


@lru_cache(1024)
def _explore(routes: _Routes, entry: int) -> "nx.DiGraph[Page]":
    graph: nx.DiGraph[Page] = nx.DiGraph()
    catalogue = routes.scenario.app.catalogue
    category = str(catalogue.by_id[entry][catalogue.category]) if entry else ""
    unexplored = [HOME]
    graph.add_node(HOME)
    while unexplored:
        page = unexplored.pop()
        for element, control in Drawing(routes.scenario, page, Draft(), []).controls.items():
            to = control.to
            if to is None or to.entry not in (0, entry) or to.sort:
                continue
            if to.kind == "results" and to.category != category:
                continue
            if to not in graph:
                unexplored.append(to)
            edge = graph.get_edge_data(page, to, {})
            graph.add_edge(page, to, **(edge | {"skip" if control.skips else "element": element}))
    return graph
