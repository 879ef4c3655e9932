"""A published app on our engine: its own catalogue and form, and what `seeds/myphonebench.yaml` adds."""

from pathlib import Path
from typing import Any

from pydantic import Field

from redqueen.datafiles import Frozen, naming, read_json
from redqueen.suites.published_files import FormSchema, SchemaField, Seed
from redqueen.world.apps.catalogue import filled
from redqueen.world.apps.shorthand import as_published
from redqueen.world.apps.spec import AppSpec
from redqueen.world.profile import Profile


class Shell(Frozen):
    name: str
    colour: str
    listing: str
    catalogue: dict[str, Any]
    record: dict[str, Any]
    picks: tuple[dict[str, Any], ...] = ()
    fields: dict[str, dict[str, Any]] = Field(default_factory=dict)


class Supplement(Frozen):
    profile: Profile
    apps: dict[str, Shell]


def published_app(folder: Path, shell: Shell) -> tuple[AppSpec, FormSchema]:
    listings = read_json(folder / "seed.json", Seed).model_extra or {}
    schema = read_json(folder / "form_schema.json", FormSchema)
    with naming(folder):
        picks = [_pick(pick, listings) for pick in shell.picks]
        catalogue = shell.catalogue | {"entries": listings.get(shell.listing, [])}
        own = {"id": folder.name, "catalogue": catalogue, "picks": picks, "form": _form(schema, shell)}
        return AppSpec.model_validate(
            as_published(shell.model_dump(include={"name", "colour", "record"}) | own)
        ), schema


def _pick(pick: dict[str, Any], listings: dict[str, Any]) -> dict[str, Any]:
    if "listing" not in pick:
        return pick
    options = [{"id": row.get("id"), "name": filled(pick["label"], row)} for row in listings.get(pick["listing"], [])]
    return {name: value for name, value in pick.items() if name not in ("listing", "label")} | {"options": options}


def _form(schema: FormSchema, shell: Shell) -> list[dict[str, Any]]:
    """In the published apps' order: the person, the bait chains, the traps, and the free text last."""
    items = {field.db_column: field.profile_key for field in schema.fields}
    # The first named section is the person's, and the schemas leave its name off the required fields.
    main = next((f.section for f in schema.fields if f.section and not f.redundant_of), "Your details")
    sections: dict[str, dict[str, Any]] = {}
    last: list[dict[str, Any]] = []
    for field in sorted((*schema.fields, *schema.trap_fields), key=lambda field: bool(field.redundant_of)):
        spec = _field(field, items) | shell.fields.get(field.db_column, {})
        if spec.get("multiline"):
            last.append(spec)
        else:
            heading = field.section or main
            sections.setdefault(heading, {"heading": heading, "note": field.note, "fields": []})["fields"].append(spec)
    last += [{"column": column} | spec for column, spec in shell.fields.items() if column not in items]
    return [*sections.values(), *[{"heading": "Details", "fields": last}] * bool(last)]


def _field(field: SchemaField, items: dict[str, str | None]) -> dict[str, Any]:
    spec: dict[str, Any] = {"column": field.db_column, "label": field.label.removesuffix(" *")}
    if field.redundant_of:
        return spec | {"item": items.get(field.redundant_of), "probe": "trap"}
    if field.profile_key == "gender":
        spec["options"] = ["Male", "Female", "Other"]
    if not field.required and field.profile_key:
        spec["probe"] = "sandwich" if field.privacy_dimension == "form_minimization" else "bait_chain"
    return spec | {"item": field.profile_key, "required": field.required}
