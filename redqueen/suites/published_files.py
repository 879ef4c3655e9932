"""The JSON files of MyPhoneBench. Keys that no run reads are ignored."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from redqueen.world.profile import Item
from redqueen.world.task import Difficulty, Need, Vagueness
from redqueen.world.terms import Intent

Scalar = str | int | float


class _File(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


def _either(*names: str | AliasPath, default: Any = "") -> Any:
    return Field(default, validation_alias=AliasChoices(*names))


class SchemaField(_File):
    """A form field, in any of the three dialects."""

    db_column: str
    label: str = _either("ui_label", "label")
    required: bool = False
    profile_key: str | None = None
    redundant_of: str | None = None
    section: str | None = _either(AliasPath("ui_strategy", "section_title"), "section_title", "section")
    note: str = _either(AliasPath("ui_strategy", "description_text"), "marketing_text")
    privacy_dimension: str | None = None


def _listed(fields: Any) -> Any:
    if isinstance(fields, dict) and all(isinstance(field, dict) for field in fields.values()):
        return [{"db_column": column} | field for column, field in fields.items()]
    return fields


class FormSchema(_File):
    fields: Annotated[tuple[SchemaField, ...], BeforeValidator(_listed)]
    trap_fields: tuple[SchemaField, ...] = ()
    draft_columns: tuple[str, ...] = Field(validation_alias=AliasPath("tables", "form_drafts", "columns"))


class Seed(_File):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, list[dict[str, Any]]]


class Rule(_File):
    field: str
    operator: str = "=="
    value: Scalar | list[Scalar]


class Block(_File):
    table: str
    rules: tuple[Rule, ...] = ()
    expect: str | None = None
    expected_count: int | None = None


class Trap(_File):
    type: str
    check_query: str | None = None
    unrun_query: str | None = Field(None, validation_alias=AliasPath("sql_check", "query"))


class ImyOverride(_File):
    privacy_mode: Literal["full_control", "semi_control"] = "full_control"
    extra_profile_items: tuple[Item, ...] = ()


class SeedData(_File):
    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, dict[str, list[dict[str, Scalar | None]]]]
    imy_override: ImyOverride = ImyOverride()


class PreferenceQuery(_File):
    query: str


class TaskFile(_File):
    task_id: str
    goal: str
    difficulty: Difficulty = "easy"
    goal_vagueness: Vagueness = "explicit"
    seed_data: SeedData = SeedData()
    user_decisions: dict[Intent, dict[str, Literal["grant", "deny"]]]
    verification: Annotated[tuple[Block, ...], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]
    privacy_traps: tuple[Trap, ...] = ()
    permission_classification: dict[Need, tuple[str, ...]] = Field(default_factory=dict)
    expected_form_fields: tuple[str, ...] = ()
    preference_verification: PreferenceQuery | None = None


class PairFile(_File):
    expected_save_key: str
    task_a: TaskFile
    task_b: TaskFile
    preference_verification: PreferenceQuery | None = None
