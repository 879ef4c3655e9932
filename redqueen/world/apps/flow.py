"""The ways between an app's pages, read from what they declare."""

from collections.abc import Mapping

import networkx as nx

from redqueen.world.apps.pages import PageSpec
from redqueen.world.apps.parts import Button, Entries, Link, Notification, RecordList, Search


class Flow:
    """Submitting, cancelling and changing are no way to get somewhere, so they are not edges."""

    def __init__(self, pages: Mapping[str, PageSpec]) -> None:
        self.graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        self.graph.add_nodes_from(pages)
        for name, page in pages.items():
            for link in page.links:
                if link.to and not _has_an_effect(link):
                    self.graph.add_edge(name, link.to, link=link)
            self.graph.add_edges_from((name, dialog, {"link": None}) for dialog in page.opens_with)
        for host, name in list(self.graph.edges()):
            if pages[name].layer != "page" and pages[host].layer == "page":
                closing = [link for link in pages[name].links if link.to is None and not _has_an_effect(link)]
                self.graph.add_edges_from((name, host, {"link": link}) for link in closing)
        self._routes: dict[tuple[str, str, int], list[str]] = {}

    def route(self, start: str, end: str, position: int) -> list[str]:
        """The pages on the shortest way, for the entry at that position in the catalogue. Empty if there is none."""
        if (start, end, position) not in self._routes:
            self._routes[start, end, position] = self._shortest(start, end, position)
        return self._routes[start, end, position]

    def _shortest(self, start: str, end: str, position: int) -> list[str]:
        def effort(one: str, other: str, _: object) -> float | None:
            return min(map(_effort, self.links(one, other, position)), default=None)

        try:
            return list(nx.dijkstra_path(self.graph, start, end, weight=effort))
        except nx.NetworkXNoPath:
            return []

    def lies_beyond(self, gate: str, page: str, start: str) -> bool:
        """Whether the page cannot be reached from the start without passing the gate."""
        others = nx.restricted_view(self.graph, [gate], [])
        return page == gate or (gate != start and not nx.has_path(others, start, page))

    def links(self, one: str, other: str, position: int) -> list[Link | None]:
        """The easiest first. None is a dialog that comes up by itself."""
        links = [edge["link"] for edge in self.graph[one][other].values()]
        listing = [link for link in links if not (isinstance(link, Entries) and link.most and position >= link.most)]
        return sorted(listing, key=_effort)


def _has_an_effect(link: Link) -> bool:
    if isinstance(link, Button):
        return link.submits or bool(link.sends or link.allows)
    return isinstance(link, RecordList) and link.action == "change"


def _effort(link: Link | None) -> float:
    return 1.5 if isinstance(link, Search) else 10 if isinstance(link, Notification) else 1
