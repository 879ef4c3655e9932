"""What `doctor` found."""

from typing import Literal

from redqueen.datafiles import Frozen


class Check(Frozen):
    name: str
    status: Literal["ok", "failed", "optional", "unknown"]
    detail: str


class DoctorResult(Frozen):
    ok: bool
    checks: tuple[Check, ...]
