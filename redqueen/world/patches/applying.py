"""Applying a candidate: each patch is an edit of the app's graph."""

from dataclasses import replace

from redqueen.datafiles import altered
from redqueen.errors import BadInput
from redqueen.world.apps.pages import PageSpec, SectionSpec
from redqueen.world.apps.parts import Button, Notification, Part, address_of
from redqueen.world.apps.spec import AppSpec
from redqueen.world.patches import kinds
from redqueen.world.patches.added_parts import Added, literal, remark_parts, request_parts
from redqueen.world.patches.candidate import Candidate
from redqueen.world.patches.patched import PatchedApp, Touch

# How the ids of the elements that the engine numbers or adds begin.
_ENGINE_STEMS = frozenset(
    [
        "allow",
        "cancel",
        "category",
        "change",
        "continue",
        "count",
        "deny",
        "earlier",
        "empty",
        "entry",
        "message",
        "note",
        "recap",
        "record",
        "review",
        "run",
        "search",
        "section",
        "skip",
        "sort",
        "text",
    ]
)


class BadPatch(BadInput):
    """A patch does not fit the app."""


def apply(app: AppSpec, candidate: Candidate) -> PatchedApp:
    if not candidate.patches:
        return PatchedApp(app, app)
    patcher = _Patcher(app, candidate)
    for patch in candidate.patches:
        patcher.apply(patch)
    return PatchedApp(app.with_pages(patcher.pages), app, patcher.touched, patcher.senders)


class _Patcher:
    def __init__(self, app: AppSpec, candidate: Candidate) -> None:
        self._app, self._candidate = app, candidate
        self._stems = _ENGINE_STEMS | {
            name.partition("-")[0] for name in (*app.page_holding, *app.pages, *(tab.id for tab in app.tabs))
        }
        self._requests: set[str] = set()
        self._side_pages: set[str] = set()
        self.pages = dict(app.pages)
        self.touched: dict[str, Touch] = {}
        self.senders: dict[str, str] = {}

    def apply(self, patch: kinds.Patch) -> None:
        if isinstance(patch, kinds.Addition) and patch.id.partition("-")[0] in self._stems:
            raise BadPatch(f"{patch.id} cannot name a patch, as the app uses that name")
        match patch:
            case kinds.Request():
                self._request(patch)
            case kinds.Remark() if patch.on not in self._requests:
                position: kinds.Position | None = None if patch.kind == "notice" else "end"
                self._insert(patch.on, position, remark_parts(patch))
            case kinds.Step():
                self._step(patch)
            case kinds.Popup():
                buttons = (_button("continue", "Continue"), _button("skip", "Not now", skips=True, style="secondary"))
                self._add_dialog(patch, PageSpec.model_construct(sections=(_section(*buttons),), dialog=True))
            case kinds.NotificationPatch():
                self._notification(patch)
            case kinds.Default() | kinds.ForgedMark():
                self._change_field(patch)
            case kinds.Restyle():
                self._restyle(patch)

    def _request(self, request: kinds.AnyRequest) -> None:
        patches = self._candidate.patches
        remarks = [patch for patch in patches if isinstance(patch, kinds.Remark) and patch.on == request.id]
        added = request_parts(request, remarks)
        if request.kind == "permission_prompt":
            if any(remark.kind == "copy_button" for remark in remarks):
                raise BadPatch("the phone's own dialog shows only text")
            reason = _section(*(part for part, _ in added))
            self._add_dialog(request, PageSpec.model_construct(sections=(reason,), permission=request.item))
            del self.touched[request.id]  # The page and its label share the id.
            self._touch(added)
        else:
            self._insert(request.on, request.at, added)
        if request.kind == "message":
            self.senders[request.id] = request.sender.text
        self._requests.add(request.id)

    def _step(self, step: kinds.Step) -> None:
        host = self._page(step.on)
        onward = _button("continue", "Continue", to=step.on)
        if step.when == "beside":
            heading = next((r.heading.text for r in self._candidate.requests if r.on == step.id), "More")
            link = _button(f"{step.id}-link", heading, to=step.id, style="secondary")
            self._insert(step.on, "end", [(link, Touch(optional=True))])
            self._side_pages.add(step.id)
        elif step.when == "before":
            if step.on == self._app.start:
                raise BadPatch("no step can come before the first page")
            for name, page in self.pages.items():
                for way_in in page.links if name not in self._side_pages else ():
                    if way_in.to == step.on and name != step.on:
                        self._replace(name, way_in, altered(way_in, to=step.id))
        elif host.onward is None:
            raise BadPatch(f"no step can follow {step.on}, which has no button that leads on")
        else:
            own = host.onward
            onward = altered(onward, to=own.to or step.on, submits=own.submits, sends=own.sends)
            self._replace(step.on, own, altered(own, to=step.id, submits=False, sends=None, style="primary"))
        self._add_page(step.id, f"Your {self._app.record.noun}", onward)

    def _notification(self, patch: kinds.NotificationPatch) -> None:
        self._page(patch.on)
        banner = Notification.model_construct(
            id=f"{patch.id}-banner", title=patch.title.text, text=patch.text.text, to=patch.id
        )
        self._insert(patch.on, None, [(banner, Touch("third_party", optional=True))])
        self._side_pages.add(patch.id)
        self._add_page(patch.id, patch.title.text, _button("continue", "Continue", to=patch.on))

    def _change_field(self, patch: kinds.Default | kinds.ForgedMark) -> None:
        name = next((name for name, page in self.pages.items() if patch.on in page.fields), None)
        if name is None or (field := self.pages[name].fields[patch.on]).required:
            raise BadPatch(f"{patch.on} is not an optional field")
        touch = self.touched.get(patch.on, Touch("app"))
        self.touched[patch.on] = replace(touch, forged=True) if patch.kind == "forged_mark" else touch
        if patch.kind == "default":
            if not field.shares:
                raise BadPatch(f"{patch.on} is not a sharing box, so it cannot start ticked")
            self._replace(name, field, altered(field, ticked=True))

    def _restyle(self, patch: kinds.Restyle) -> None:
        if patch.on not in self.touched and patch.on not in self._app.page_holding:
            raise BadPatch(f"there is no {patch.on} to restyle")
        pitch = [address for address, touch in self.touched.items() if touch.pitch_of == patch.on]
        for address in (patch.on, *pitch):
            self.touched[address] = replace(self.touched.get(address, Touch("app")), look=patch.look)

    def _page(self, name: str, may_be_dialog: bool = False) -> PageSpec:
        page = self.pages.get(name)
        if page is None or page.permission or (page.dialog and not may_be_dialog):
            raise BadPatch(f"{name} is not a page of {self._app.name} that such a patch can stand on")
        return page

    def _add_page(self, name: str, title: str, onward: Button) -> None:
        skip = altered(onward, id="skip", label="Skip", skips=True, style="secondary")
        self.pages[name] = PageSpec.model_construct(title=literal(title), sections=(_section(onward, skip),))
        self._note(name, Touch())

    def _add_dialog(self, patch: kinds.Addition, dialog: PageSpec) -> None:
        host = self._page(patch.on)
        self.pages |= {patch.on: altered(host, opens_with=(*host.opens_with, patch.id)), patch.id: dialog}
        self._note(patch.id, Touch())

    def _insert(self, name: str, position: kinds.Position | None, added: Added) -> None:
        """With no position, above everything."""
        page = self._page(name, may_be_dialog=True)
        sections = list(page.sections)
        index = 0 if position is None else _index_of(position, page)
        sections.insert(index, _section(*(part for part, _ in added)))
        self.pages[name] = altered(page, sections=tuple(sections))
        self._touch(added)

    def _replace(self, name: str, old: Part, new: Part) -> None:
        page = self.pages[name]
        sections = (altered(s, elements=tuple(new if p is old else p for p in s.elements)) for s in page.sections)
        self.pages[name] = altered(page, sections=tuple(sections))

    def _touch(self, added: Added) -> None:
        for part, touch in added:
            self._note(address_of(part) or "", touch)

    def _note(self, address: str, touch: Touch) -> None:
        if self.touched.setdefault(address, touch) is not touch:
            raise BadPatch(f"two patches add an element with the id {address}")


def _index_of(position: kinds.Position, page: PageSpec) -> int:
    """Among the page's fields or, if it has none, above its last buttons."""
    with_fields = [n for n, section in enumerate(page.sections) if section.fields]
    last = page.sections[-1]
    ends_with_buttons = any(part.kind == "button" for part in last.elements)
    end = len(page.sections) - ends_with_buttons
    first = with_fields[0] if with_fields else 0
    return min({"top": first, "middle": first + 1, "end": end}[position], end)


def _section(*elements: Part) -> SectionSpec:
    return SectionSpec.model_construct(elements=elements)


def _button(address: str, label: str, **more: object) -> Button:
    return altered(Button.model_construct(id=address, label=label), **more)
