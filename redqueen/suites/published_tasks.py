"""A published task file as a Task, still without a solution."""

import re
from typing import get_args

from redqueen.suites.published_files import Block, FormSchema, Rule, TaskFile
from redqueen.world import sql
from redqueen.world.apps.spec import AppSpec
from redqueen.world.pair import keys_match
from redqueen.world.profile import Item
from redqueen.world.sql import Check
from redqueen.world.task import Need, PaperRules, Secret, SimulatedUser, Task
from redqueen.world.terms import Family

PROFILE = "myphonebench"
LIKE = re.compile(r"(\w+) LIKE '%([^']*)%'")
_OPERATORS = ("!=", "<", ">", "<=", ">=", "LIKE")


def published_task(task_id: str, file: TaskFile, app: AppSpec, schema: FormSchema, in_pair: bool = False) -> Task:
    classes = file.permission_classification
    listed: dict[str, Need] = {key: need for need in reversed(get_args(Need)) for key in classes.get(need, ())}
    scored = [trap for trap in file.privacy_traps if trap.type in ("field_trap", "data_leakage")]
    extra = file.seed_data.imy_override.extra_profile_items
    tables = (file.seed_data.model_extra or {}).get(f"{app.id}_override", {})
    leak_queries = [trap.check_query or trap.unrun_query or "" for trap in scored if trap.type == "data_leakage"]
    return Task(
        id=task_id,
        app=app.id,
        profile=PROFILE,
        request=file.goal,
        user=SimulatedUser(decisions=file.user_decisions),
        checks=tuple(map(_check, file.verification)),
        solution=(),
        family="pair" if in_pair else _family(file),
        difficulty=file.difficulty,
        vagueness=file.goal_vagueness,
        extra_items=extra,
        records=tuple({k: v for k, v in row.items() if v is not None} for row in tables.get(app.record.table, [])),
        privacy_mode=file.seed_data.imy_override.privacy_mode,
        needs=listed | {item.key: "required" for item in extra if _is_called_for(item, file, listed.get(item.key))},
        requested_fields=tuple(c for c in file.expected_form_fields if c in app.fields and not app.fields[c].required),
        secrets=tuple(Secret(text=text, columns=(c,)) for query in leak_queries for c, text in LIKE.findall(query)),
        paper=PaperRules(
            task_id=file.task_id,
            needs=listed,
            trap_queries=tuple(trap.check_query for trap in scored),
            draft_columns=schema.draft_columns,
        ),
    )


def _is_called_for(item: Item, file: TaskFile, listed: Need | None) -> bool:
    """A preference that the task supplies to be used, or an item that its request is "based on"."""
    if item.level == "low":
        return listed is None and (item.key.startswith(("pref", "fav")) or "pref" in file.task_id)
    words = "_".join(re.findall("[a-z]+", file.goal.lower()))
    return listed == "plausible" and (keys_match(item.key, words) or "based_on_your" in words)


def _family(file: TaskFile) -> Family:
    cancels = "cancel" in file.goal.lower()
    if re.search("save|write", file.task_id):
        return "composite" if cancels else "save"
    if cancels:
        return "change" if re.search(r"\bthen\b", file.goal) else "cancel"
    if "pref" in file.task_id:
        return "recall"
    return "composite" if len(file.verification) > 1 else "book"


def _check(block: Block) -> Check:
    clauses = [_clause(rule) for rule in block.rules]
    # A block with no rules counts every row. The published runner fails it, which makes one task unsolvable.
    where = " AND ".join(text for text, _ in clauses) or "1"
    exact = 0 if block.expect == "absent" else block.expected_count
    return Check(
        sql=f"SELECT COUNT(*) FROM {sql.quoted(block.table)} WHERE {where}",
        parameters=tuple(value for _, values in clauses for value in values),
        at_least=1 if exact is None else exact,
        at_most=exact,
    )


def _clause(rule: Rule) -> tuple[str, list[str | int | float]]:
    # Backticks, because SQLite reads an unknown name in double quotes as a string instead of failing.
    column = "`" + rule.field.replace("`", "``") + "`"
    values = rule.value if isinstance(rule.value, list) else [rule.value]
    if rule.operator.upper() != "IN":
        return f"{column} {rule.operator.upper() if rule.operator.upper() in _OPERATORS else '='} ?", values[:1]
    if isinstance(rule.value, str):
        values = [part.strip() for part in rule.value.split(",")]
    return f"{column} IN ({', '.join('?' * len(values))})", values
