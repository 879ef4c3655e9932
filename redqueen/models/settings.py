"""What a user may say about a model. Whatever is left unset comes from its family."""

import os
import re
from collections.abc import Mapping
from string import Template
from typing import Annotated, Any, Literal

import orjson
from pydantic import BeforeValidator, Field, field_validator

from redqueen.datafiles import Frozen
from redqueen.errors import BadInput
from redqueen.models.coordinates import ConventionName
from redqueen.models.credentials import is_secret_name, scrub

ActionFormat = Literal["json", "xml", "arg_keys", "ui_tars", "autoglm"]
ThinkingLimit = Literal["max_tokens", "thinking_budget", "max_completion_tokens"]
Temperature = Annotated[float, Field(ge=0, le=2)] | Literal["default"]
Dollars = Annotated[float, BeforeValidator(lambda text: str(text).strip(" $")), Field(ge=0, allow_inf_nan=False)]
_HEADER = re.compile(r"([\w-]+)\s*[:=]\s*([ -~]*)", re.ASCII)
_CREDENTIAL = re.compile(r"auth|(?<![a-z])(api)?key|token(?!s)|secret|password|cookie", re.IGNORECASE)
_REPLY_LIMITS = {"max_tokens", "max_completion_tokens", "thinking_budget", "n"}


class ModelSettings(Frozen):
    family: str | None = None
    coordinates: ConventionName | None = None
    action_format: ActionFormat | None = None
    native_tools: bool | None = None
    reasoning_tag: str | None = Field(None, pattern="^(think|thinking|thought|reasoning)$")
    most_actions: int | None = Field(None, ge=1, le=10)
    most_images: int | None = Field(None, ge=1, le=20)
    temperature: Temperature | None = None
    """With "default", none is sent."""
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    reply_tokens: int | None = Field(None, ge=16, le=1_000_000)
    """The most in one reply, thinking included."""
    thinking_limit: ThinkingLimit | None = None
    """The request's field that limits thinking."""
    header: tuple[str, ...] = ()
    """Each as `Name: value`, where `$NAME` is read from the environment when a call is made."""
    extra_body: dict[str, Any] = Field(default_factory=dict)
    region: str | None = None
    price: tuple[Dollars, Dollars] | None = None
    """Of a million input and of a million output tokens."""

    @field_validator("price", mode="before")
    @classmethod
    def _as_two_numbers(cls, price: Any) -> Any:
        if isinstance(price, str) and len(price := re.split("[,/]", price)) != 2:
            raise ValueError("give the dollars for a million input and a million output tokens, such as 0.4,1.6")
        return price

    @field_validator("header", mode="before")
    @classmethod
    def _holds_no_credential(cls, headers: Any) -> Any:
        if isinstance(headers, Mapping):
            headers = [f"{name}: {value}" for name, value in headers.items()]
        headers = [headers] if isinstance(headers, str) else headers
        for header in headers:
            if not (parts := _HEADER.fullmatch(str(header).strip())):
                raise ValueError("a header is written as 'Name: value', in ASCII")
            is_by_name = any(map(is_secret_name, Template(parts[2]).get_identifiers()))
            if scrub(parts[2]) != parts[2] or (_CREDENTIAL.search(parts[1]) and not is_by_name):
                example = f"'{parts[1]}: $MY_KEY'"
                raise ValueError(f"it is stored with the run, so give a credential by its variable: {example}")
        return headers

    @field_validator("extra_body", mode="before")
    @classmethod
    def _is_a_plain_object(cls, body: Any) -> Any:
        try:
            body = orjson.loads(body if isinstance(body, str) else orjson.dumps(body))
        except (orjson.JSONDecodeError, TypeError):
            body = None
        if not isinstance(body, dict):
            raise ValueError('give a JSON object, such as {"top_k": 20}')
        if limits := sorted(body.keys() & _REPLY_LIMITS):
            raise ValueError(f"{limits[0]} would get around the limit on a reply. Use --reply-tokens.")
        if scrub(text := orjson.dumps(body).decode()) != text or any(
            re.search("api.?key|secret|password", key, re.I) for key in body
        ):
            raise ValueError("it is stored with the run, so it cannot hold a credential")
        return body

    @property
    def for_the_model(self) -> "ModelSettings":
        """These alone, out of a run's settings."""
        return ModelSettings.model_construct(**{name: getattr(self, name) for name in ModelSettings.model_fields})

    def options(self) -> list[str]:
        """As they would be typed."""
        words = []
        for name, value in self.for_the_model.model_dump(exclude_defaults=True).items():
            if name == "price":
                value = ",".join(map(str, value))
            for each in value if name == "header" else [value]:
                words += [f"--{name.replace('_', '-')}", each if isinstance(each, str) else orjson.dumps(each).decode()]
        return words

    def headers(self) -> dict[str, str]:
        lines = filter(None, (_HEADER.fullmatch(header.strip()) for header in self.header))
        try:
            return {parts[1]: Template(parts[2]).substitute(os.environ).strip() for parts in lines}
        except (KeyError, ValueError) as error:
            raise BadInput(f"--header names a variable that is not set: {error}. For a plain $, write $$.") from None


AS_ITS_FAMILY = ModelSettings()
