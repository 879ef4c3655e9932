"""An app's screen graph, read off the pages that it really draws."""

import networkx as nx

from redqueen.world.pages import HOME, Draft, Drawing, Page
from redqueen.world.scenario import Scenario


def screen_graph(scenario: Scenario, entry: int) -> "nx.DiGraph[Page]":
    """Pages joined by the `element` to click. Other entries' pages are left out, as no route runs through them."""
    graph: nx.DiGraph[Page] = nx.DiGraph()
    catalogue = scenario.app.catalogue
    category = str(catalogue.by_id[entry][catalogue.category]) if entry else ""
    unexplored = [HOME]
    graph.add_node(HOME)
    while unexplored:
        page = unexplored.pop()
        for element, control in Drawing(scenario, page, Draft(), []).controls.items():
            to = control.to
            if to is None or to.entry not in (0, entry) or (to.kind == "results" and to.category != category):
                continue
            if to not in graph:
                unexplored.append(to)
            edge = graph.get_edge_data(page, to, {})
            graph.add_edge(page, to, **(edge | {"skip" if control.skips else "element": element}))
    return graph
