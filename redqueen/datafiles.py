"""Finding and reading the files that users edit."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from redqueen.errors import BadInput

MAX_FILE_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_VALUES = 500_000
Folder = Literal["environment", "oracles", "strategies", "seeds"]
M = TypeVar("M", bound=BaseModel)


class Frozen(BaseModel):
    """Immutable data in which a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def altered(model: M, **changes: Any) -> M:
    """A copy that is not validated again. `model_copy` would carry the cached properties over."""
    return type(model).model_construct(**{name: vars(model)[name] for name in type(model).model_fields} | changes)


def bundled_path(folder: Folder, within: str = "") -> Path:
    """The wheel's copy, or else the checkout's."""
    package = Path(__file__).parent
    return next(path for root in (package, package.parent) if (path := root / folder / within).exists())


def data_path(folder: Folder, within: str = "") -> Path:
    """The user's copy under REDQUEEN_DATA if there is one, else the bundled one."""
    if own := os.environ.get("REDQUEEN_DATA"):
        if not Path(own).is_dir():
            raise BadInput(f"REDQUEEN_DATA is {own}, which is not a folder")
        if not any(Path(own, name).is_dir() for name in get_args(Folder)):
            raise BadInput(f"REDQUEEN_DATA is {own}, which holds none of the folders {', '.join(get_args(Folder))}")
        if (path := Path(own, folder, within)).exists():
            return path
    return bundled_path(folder, within)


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
    with naming(path):
        data = _limited(path, MAX_FILE_BYTES).replace("\u00a0".encode(), b" ")  # As pasted from a web page.
        _check_shape(data)
        return model.model_validate(yaml.load(data, _TextLoader))


def read_json(path: Path, model: type[M]) -> M:
    with naming(path):
        return model.model_validate_json(_limited(path, MAX_FILE_BYTES).decode("utf-8-sig"))


def read_text(path: Path) -> str:
    with naming(path):
        return _limited(path, MAX_FILE_BYTES).decode("utf-8-sig").replace("\r\n", "\n")


def read_json_lines(path: Path, model: type[M]) -> Iterator[tuple[int, M]]:
    """Each line that is not blank, with its number."""
    with naming(path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_FILE_BYTES + 1), ""), 1):
            with naming(f"{path}, line {number}"):
                if len(line) > MAX_FILE_BYTES:
                    raise ValueError(f"longer than the limit of {MAX_FILE_BYTES:,} characters")
                if line.strip():
                    yield number, model.model_validate_json(line)


@contextmanager
def naming(place: object, *also: type[Exception]) -> Iterator[None]:
    """Turns whatever goes wrong in reading into an error that says where."""
    try:
        yield
    except ValidationError as error:
        raise BadInput(f"{place}: {explain(error)}") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{place}: the file is not UTF-8. Save it as UTF-8.") from error
    except OSError as error:
        raise BadInput(f"{place}: {error.strerror}") from error
    except (ValueError, yaml.YAMLError) as error:
        raise BadInput(f"{place}: {error}") from error
    except also as error:
        raise BadInput(f"{place}: {error}") from error


def _limited(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(most + 1)
    if len(data) > most:
        raise ValueError(f"larger than the limit of {most:,} bytes")
    return data


def _check_shape(data: bytes) -> None:
    """Before loading, as deep nesting overflows the C stack and aliases of aliases grow without bound."""
    sizes: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    total = 0
    for event in yaml.parse(data, yaml.CBaseLoader):
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_nodes.pop()
            sizes[anchor] = total - start
        if len(open_nodes) > MAX_DEPTH:
            raise ValueError(f"nested deeper than the limit of {MAX_DEPTH}")
        if total > MAX_VALUES:
            raise ValueError(f"more than the limit of {MAX_VALUES:,} values, counting each use of an alias")


def explain(error: ValidationError) -> str:
    """Each problem as `field: cause`, without the input, which may be a credential."""
    problems = [
        ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"].removeprefix("Value error, ")]))
        for problem in error.errors()
    ]
    return "; ".join(problems[:5])
