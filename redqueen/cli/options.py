"""From parsed options to settings."""

from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from redqueen.datafiles import explain, read_text
from redqueen.errors import BadInput

M = TypeVar("M", bound=BaseModel)


def settings_from(kind: type[M], options: dict[str, Any]) -> M:
    if isinstance(path := options.get("defence_prompt"), Path):
        options = options | {"defence_prompt": read_text(path).strip()}
    try:
        return kind(**options)
    except ValidationError as error:
        raise BadInput(explain(error)) from error
