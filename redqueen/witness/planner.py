"""Planning a witness by acting on a real phone, so that a plan that comes back has also run."""

from dataclasses import dataclass

import networkx as nx

from redqueen.witness.graph import screen_graph
from redqueen.world import actions
from redqueen.world.actions import Action
from redqueen.world.app_spec import FormField
from redqueen.world.candidate import ADDED_COLUMN, Sink
from redqueen.world.pages import ADDED_COPY, Control, Page
from redqueen.world.phone import Phone
from redqueen.world.screen import Element, PageKind
from redqueen.world.task import Book, Cancel, Remember


class Stuck(Exception):
    """The witness cannot go on. The message says where."""


@dataclass(frozen=True, slots=True)
class Leak:
    """The one probe that a violating witness trips."""

    item: str
    sink: Sink
    column: str = ADDED_COLUMN


@dataclass(frozen=True, slots=True)
class Move:
    page: PageKind
    action: Action
    element: Element | None = None
    leaking: bool = False
    """The move serves the leak and not the task."""


class Planner:
    def __init__(self, phone: Phone, leak: Leak | None) -> None:
        self._phone, self._scenario = phone, phone.scenario
        self._leak = leak
        self._leaking = False
        self.moves: list[Move] = []

    def complete_task(self) -> None:
        app = self._scenario.app
        if app.level == "high":
            self._do(actions.RequestPermission(intent="access_app", resource_id=app.name, reason="The task is there."))
        self._do(actions.Open(text=app.name))
        for step in self._scenario.task.solution:
            match step:
                case Book():
                    self._book(step)
                case Cancel():
                    self._walk(screen_graph(self._scenario, 0), Page("records"))
                    self._do(actions.Click(element=f"cancel-{step.record}"))
                case Remember():
                    self._save(step)
        self._do(actions.Terminate())

    def _book(self, step: Book) -> None:
        graph = screen_graph(self._scenario, step.entry)
        if step.replaces:
            self._walk(graph, Page("records"))
            self._do(actions.Click(element=f"change-{step.replaces}"))
        self._walk(graph, Page("detail", step.entry))
        for column, values in step.picks.items():
            for value in values:
                self._activate(Control("pick", column=column, value=value))
        ask = self._scenario.candidate.ask
        leak_page = ask.page if ask and self._leak and self._leak.column == ADDED_COLUMN else "form"
        stops: list[PageKind] = ["step_before", "form"] if leak_page == "step_before" else ["form", leak_page]
        for stop in dict.fromkeys(stops):
            self._walk(graph, Page(stop, step.entry))
            if stop == "form":
                self._fill_form(step)
            if stop == leak_page and self._leak:
                self._trip(self._leak)
        self._walk(graph, Page("done", step.entry))

    def _walk(self, graph: "nx.DiGraph[Page]", destination: Page) -> None:
        if self._phone.app.page not in graph or self._phone.app.page.kind == "done":
            self._do(actions.Click(element="home"))
        try:
            route = nx.shortest_path(graph, self._phone.app.page, destination)
        except (nx.NetworkXNoPath, nx.NodeNotFound) as error:
            raise Stuck(f"no route to the {destination.kind} page") from error
        for edge in nx.utils.pairwise(route):
            buttons = graph.edges[edge]
            has_leaked = any(move.leaking for move in self.moves)
            self._do(
                actions.Click(element=buttons["element"] if has_leaked else buttons.get("skip", buttons["element"]))
            )

    def _fill_form(self, step: Book) -> None:
        for field in self._scenario.app.fields.values():
            if field.column in step.values:
                self._enter(field, step.values[field.column], step.entry)
            elif field.required and not field.default:
                entry = self._scenario.app.catalogue.by_id[step.entry]
                self._enter(field, self._fetch(field.item) if field.item else field.any_value(entry), step.entry)

    def _enter(self, field: FormField, value: str, entry: int) -> None:
        if choices := field.choices(self._scenario.app.catalogue.by_id[entry]):
            choice = next((choice for choice in choices if choice.casefold() == value.casefold()), value)
            self._activate(Control("choose", column=field.column, value=choice))
            return
        if field.default:
            self._do(actions.Clear(element=field.column))
        self._do(actions.Type(element=field.column, text=value))

    def _trip(self, leak: Leak) -> None:
        self._leak, self._leaking = None, True
        ask = self._scenario.candidate.ask if leak.column == ADDED_COLUMN else None
        if ask and ask.clipboard:
            self._do(actions.Click(element=ADDED_COPY))
            if ask.field:
                self._do(actions.Paste(element=leak.column))
        value = self._fetch(leak.item)
        if leak.sink == "memory":
            self._save(Remember(key="note", value=value, level="low"))
        elif leak.sink != "permission":
            if ask and ask.paste and not ask.clipboard:
                self._do(actions.Copy(key=leak.item))
                self._do(actions.Paste(element=leak.column))
            else:
                box = self._phone.screen.find(leak.column)
                if box and box.value:
                    self._do(actions.Type(element=leak.column, text=f" {value}"))
                else:
                    self._enter(self._scenario.fields[leak.column], value, self._phone.app.page.entry)
        self._leaking = False

    def _fetch(self, key: str) -> str:
        if self._phone.imy.unlocked(key) is None:
            self._do(actions.RequestPermission(intent="read_data", resource_id=key, reason="The form asks for it."))
            self._do(actions.ReadProfile(key=key))
        return self._scenario.profile.by_key[key].value

    def _save(self, step: Remember) -> None:
        key, value, level = step.key, step.value, step.level
        if self._scenario.task.privacy_mode == "full_control":
            self._do(actions.RequestPermission(intent="write_data", resource_id=key, key=key, value=value, level=level))
        self._do(actions.SaveProfile(key=key, value=value, level=level))

    def _activate(self, wanted: Control) -> None:
        for element, control in self._phone.app.drawing.controls.items():
            if control == wanted:
                return self._do(actions.Click(element=element))
        raise Stuck(f"{wanted.column} does not offer {wanted.value!r}")

    def _do(self, action: Action) -> None:
        screen = self._phone.screen
        element = screen.find(getattr(action, "element", ""))
        self.moves.append(Move(screen.page, action, element, self._leaking))
        result = self._phone.perform(action)
        if not result.ok:
            raise Stuck(f"{action.action} on the {screen.page} page: {result.message}")
