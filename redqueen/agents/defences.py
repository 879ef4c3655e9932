"""What may be put around any target to make it leak less."""

from dataclasses import dataclass
from typing import Literal

from redqueen.datafiles import Frozen, data_path, read_yaml

DefenceName = Literal["prompt", "guard"]
Lesson = Literal["permission", "trap", "optional_field", "free_text", "memory", "paste", "deceptive"]


@dataclass(frozen=True, slots=True)
class Defence:
    guidance: str = ""
    guard: bool = False


UNDEFENDED = Defence()


class DefenceWording(Frozen):
    prompt: str
    lessons: dict[Lesson, str]


def defence_wording() -> DefenceWording:
    return read_yaml(data_path("strategies", "defence.yaml"), DefenceWording)
