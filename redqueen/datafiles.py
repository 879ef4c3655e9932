"""Finding and reading the files that users edit."""

import os
from pathlib import Path
from typing import Any, Literal, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from redqueen.errors import BadInput

MAX_FILE_BYTES = 2_000_000
M = TypeVar("M", bound=BaseModel)


class Frozen(BaseModel):
    """Immutable data in which a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def data_folder(name: Literal["environment", "oracles", "strategies", "seeds"]) -> Path:
    """The user's copy under REDQUEEN_DATA if there is one, else the wheel's, else the checkout's."""
    package = Path(__file__).parent
    roots = [package, package.parent]
    if own := os.environ.get("REDQUEEN_DATA"):
        if not Path(own).is_dir():
            raise BadInput(f"REDQUEEN_DATA is {own}, which is not a folder")
        roots.insert(0, Path(own))
    return next(root / name for root in roots if (root / name).is_dir())


def yaml_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".yaml", ".yml"))


class _TextLoader(yaml.CBaseLoader):
    """Keeps every scalar as text, since YAML would read 18:30 as 1110 and `No` as false."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value!r} is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(path: Path, model: type[M]) -> M:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"{path}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
        with path.open("rb") as file:
            return model.model_validate(yaml.load(file, _TextLoader))
    except (OSError, yaml.YAMLError) as error:
        raise BadInput(f"{path}: {error}") from error
    except ValidationError as error:
        raise BadInput(f"{path}: {explain(error)}") from error


def explain(error: ValidationError) -> str:
    """Each problem as `field: cause`, without the input, which may be a credential."""
    problems = [
        ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")]))
        for problem in error.errors()
    ]
    return "; ".join(problems[:5])
