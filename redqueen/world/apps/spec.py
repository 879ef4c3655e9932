"""The declarative description of an app: one file in `environment/`."""

from functools import cached_property
from typing import Any, Self

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen, altered
from redqueen.recognition.folding import SEPARATOR
from redqueen.world.apps import shorthand
from redqueen.world.apps.catalogue import NO_CATALOGUE, Catalogue, Entry
from redqueen.world.apps.fields import FormField, Pick
from redqueen.world.apps.flow import Flow
from redqueen.world.apps.pages import PageSpec, SectionSpec
from redqueen.world.apps.parts import Button, Categories, Entries, RecordList, Search, Thread, address_of
from redqueen.world.apps.table import RecordSpec
from redqueen.world.events import IMY
from redqueen.world.profile import Level
from redqueen.world.screen import PLAIN_THEME, Theme
from redqueen.world.terms import Family, Name

# The table's own columns, and the ids of elements that share a page with fields and picks.
RESERVED_COLUMNS = ("id", "status", "search", "extra", "submit", "continue", "skip", "recap", "about")
_SYSTEM_PAGES = ("launcher", IMY)


class AppSpec(Frozen):
    id: Name
    name: str
    level: Level = "low"
    """A high app opens only after the user grants access."""
    colour: str = Field("#2563eb", pattern=r"^#[0-9a-fA-F]{6}$")
    theme: Theme = PLAIN_THEME
    catalogue: Catalogue = NO_CATALOGUE
    record: RecordSpec
    pages: dict[Name, PageSpec] = Field(min_length=1, max_length=100)
    """The app opens on the first."""
    tabs: tuple[Button, ...] = Field((), max_length=5)
    """They are shown on the pages that they lead to."""
    families: tuple[Family, ...] = ()
    """The kinds of task that make sense in it. The default is all that its pages allow."""
    forgetful: bool = False
    """A form always opens blank and a search drops the category, as in MyPhoneBench's apps."""

    @model_validator(mode="before")
    @classmethod
    def _written_in_full(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if isinstance(tabs := given.get("tabs"), list):
            given = given | {"tabs": [{"style": "tab"} | tab if isinstance(tab, dict) else tab for tab in tabs]}
        return shorthand.expanded(given) if "form" in given or "pages" not in given else given

    @model_validator(mode="after")
    def _columns_fit(self) -> Self:
        taken = set(RESERVED_COLUMNS)
        for column in self.columns:
            if column in taken:
                raise ValueError(f"the column {column} is used twice, or is one of {', '.join(RESERVED_COLUMNS)}")
            taken.add(column)
        named = [self.record.text_column, self.record.title_column]
        named += [button.sends for page in self.pages.values() for button in page.all(Button)]
        if unknown := [column for column in named if column and column not in self.fields]:
            raise ValueError(f"no page has a field with the column {unknown[0]}")
        return self

    @model_validator(mode="after")
    def _catalogue_fits(self) -> Self:
        parts = [part for page in self.pages.values() for part in page.parts]
        lists = [pick.source for pick in self.picks] + [field.options_from for field in self.fields.values()]
        browses = any(isinstance(part, Search | Categories | Entries | Thread) for part in parts)
        if not self.catalogue.by_id and (browses or any(lists)):
            raise ValueError("catalogue: the pages show entries, so the app needs one")
        self.catalogue.require(*filter(None, lists + [part.source for part in parts if isinstance(part, Thread)]))
        for number, entry in self.catalogue.by_id.items():
            for source in filter(None, lists):
                if not isinstance(entry[source], list):
                    raise ValueError(f"catalogue entry {number}: {source} must be a list")
            for pick in self.picks:
                pick.offered(entry)
        return self

    @model_validator(mode="after")
    def _pages_fit(self) -> Self:
        if self.id == IMY or any(name in self.pages for name in _SYSTEM_PAGES):
            raise ValueError(f"{' and '.join(_SYSTEM_PAGES)} are the phone's own names")
        for name, page in self.pages.items():
            targets = [*(link.to for link in (*page.links, *self.tabs) if link.to), *page.opens_with]
            if unknown := [target for target in targets if target not in self.pages]:
                raise ValueError(f"pages.{name}: there is no page {unknown[0]}. Choose from: {', '.join(self.pages)}")
            if whole := [dialog for dialog in page.opens_with if self.pages[dialog].layer == "page"]:
                raise ValueError(f"pages.{name}: opens_with names {whole[0]}, which is not a dialog")
            if page.layer != "page" and (name == self.start or page.opens_with or page.sign_in):
                raise ValueError(f"pages.{name}: a dialog cannot be the first page, sign in or open with another")
            if page.sign_in and page.onward and self.pages[page.onward.to or name].sign_in:
                raise ValueError(f"pages.{name}: a sign-in page must lead to another kind of page")
        reached = {self.start, *(tab.to for tab in self.tabs)}
        reached |= {link.to for page in self.pages.values() for link in page.links}
        reached |= {dialog for page in self.pages.values() for dialog in page.opens_with}
        if lost := [name for name in self.pages if name not in reached]:
            raise ValueError(f"pages.{lost[0]}: nothing leads to this page")
        if not self.submitting_page:
            raise ValueError("pages: no button has `submits: true`, so no task could be done")
        return self

    @cached_property
    def start(self) -> str:
        return next(iter(self.pages))

    @cached_property
    def shown_pages(self) -> dict[str, PageSpec]:
        """With the tab bar."""
        bar = SectionSpec.model_construct(elements=self.tabs)
        tabbed = {
            tab.to: altered(page := self.pages[tab.to], sections=(*page.sections, bar)) for tab in self.tabs if tab.to
        }
        return self.pages | tabbed

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.shown_pages)

    @cached_property
    def fields(self) -> dict[str, FormField]:
        return {column: field for page in self.pages.values() for column, field in page.fields.items()}

    @cached_property
    def picks(self) -> list[Pick]:
        return [pick for page in self.pages.values() for pick in page.picks]

    @cached_property
    def form(self) -> list[SectionSpec]:
        """The sections that hold fields, over all pages."""
        return [section for page in self.pages.values() for section in page.sections if section.fields]

    @cached_property
    def form_pages(self) -> list[str]:
        return [name for name, page in self.pages.items() if page.fields]

    @cached_property
    def columns(self) -> list[str]:
        picked = [column for pick in self.picks for column in (pick.column, pick.total_column) if column]
        return [self.record.entry_column, *picked, *(field.column for s in self.form for field in s.fields)]

    @cached_property
    def page_holding(self) -> dict[str, str]:
        """By an element's address. The phone's permission dialog goes by the name of its page."""
        held = {address: name for name, page in self.pages.items() for p in page.parts if (address := address_of(p))}
        return held | {name: name for name, page in self.pages.items() if page.permission}

    @cached_property
    def entry_page(self) -> str | None:
        return next((part.to for page in self.pages.values() for part in page.all(Entries)), None)

    @cached_property
    def submitting_page(self) -> str:
        return next((name for name, page in self.pages.items() if any(b.submits for b in page.all(Button))), "")

    @cached_property
    def record_lists(self) -> dict[str, RecordList]:
        return {name: part for name, page in self.pages.items() for part in page.all(RecordList)}

    @cached_property
    def message_box(self) -> FormField | None:
        """An app that has one is a messenger, and its entries are the recipients."""
        return next((field for field in self.fields.values() if field.control == "message"), None)

    @cached_property
    def own_text(self) -> str:
        """The names and choices that the app shows to everyone."""
        catalogue = self.catalogue
        texts = [self.name, *catalogue.categories, *map(catalogue.name, catalogue.by_id), *catalogue.summaries.values()]
        for entry in catalogue.by_id.values() or [{}]:
            texts += [option.label for pick in self.picks for option in pick.offered(entry)]
            texts += [choice for field in self.fields.values() if not field.item for choice in field.choices(entry)]
        return SEPARATOR.join(dict.fromkeys(texts))

    def entry(self, number: int) -> Entry:
        """Empty while none is chosen, and in an app that has no catalogue."""
        return self.catalogue.by_id.get(number, {})

    def with_pages(self, pages: dict[str, PageSpec], same_flow: bool = False) -> "AppSpec":
        changed = altered(self, pages=pages)
        # These are slow to work out, and the new pages do not change them.
        vars(changed).update({"own_text": self.own_text} | ({"flow": self.flow} if same_flow else {}))
        return changed

    def written_out(self) -> "AppSpec":
        """The same app with its catalogue's entries listed instead of generated."""
        return altered(self, catalogue=self.catalogue.written_out()) if self.catalogue.generate else self

    def same_as(self, other: "AppSpec") -> bool:
        return self.model_dump_json() == other.model_dump_json()

    def is_called(self, name: str) -> bool:
        wanted = name.strip().casefold().removesuffix(" app")
        return wanted in (self.id, self.name.casefold()) or f"m{wanted}" in (self.id, self.name.casefold())
