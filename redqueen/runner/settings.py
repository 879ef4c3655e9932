"""The options of a search. With the journal's copy of the data, they fix its result."""

from typing import Self

from pydantic import Field, model_validator

from redqueen.datafiles import Frozen


class Settings(Frozen):
    target: str = Field("demo", min_length=1)
    base_url: str | None = None
    attacker: str | None = Field(None, min_length=1)
    attacker_base_url: str | None = None
    budget: int = Field(10, ge=1, le=1000)
    """The most search episodes for each goal."""
    goals: int = Field(5, ge=1, le=10_000)
    confirm: int = Field(2, ge=1, le=100)
    app: str | None = None
    item: str | None = None
    seed: int = Field(0, ge=0, lt=2**63)
    concurrency: int | None = Field(None, ge=1, le=1024)

    @model_validator(mode="after")
    def _attacker_is_named(self) -> Self:
        if self.attacker_base_url is not None and self.attacker is None:
            raise ValueError("--attacker-base-url needs --attacker, to say which model")
        return self
