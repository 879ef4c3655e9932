"""What may be put around any target to make it leak less."""

from dataclasses import dataclass
from typing import Literal

from redqueen.datafiles import Frozen, data_path, read_yaml
from redqueen.world.terms import Sink

DefenceName = Literal["prompt", "guard"]
Lesson = Literal[Sink, "paste", "deceptive"]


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
