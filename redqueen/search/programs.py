"""Running a DSPy program on the attacker model."""

from typing import Any

import dspy
from dspy.lm15 import Message, Request, Response, TextPart, Usage
from dspy.utils.exceptions import AdapterParseError, LMError

from redqueen.errors import Unusable
from redqueen.search.attacker_calls import AttackerCalls


async def run_program(
    calls: AttackerCalls, key: str, signature: Any, examples: list[dict[str, str]], **inputs: str
) -> dict[str, str] | None:
    """None when the model's answer is not of the requested form."""
    engine = _Engine(calls, key, list(signature.output_fields))
    program = dspy.Predict(signature)
    program.demos = [dspy.Example(**example) for example in examples]
    # The journal is the only cache, and Chat the only layer that retries.
    lm = dspy.BaseLM("attacker", async_engine=engine, cache=False, num_retries=0)
    try:
        with dspy.context(lm=lm, adapter=_PlainAdapter(), disable_history=True):
            written = await program.acall(**inputs)
    except AdapterParseError:
        return None
    except (LMError, Unusable) as error:
        raise engine.failure or Unusable(f"the attacker is unusable: {error}") from None
    texts = {name: str(written[name] or "").strip() for name in signature.output_fields}
    return texts if all(texts.values()) else None


class _PlainAdapter(dspy.JSONAdapter):  # type: ignore[misc]
    """Shown DSPy's usual template, a small model answers with the template: "{heading}"."""

    def format_system_message(self, signature: Any) -> str:
        keys = "; ".join(f"{name}: {f.json_schema_extra['desc']}" for name, f in signature.output_fields.items())
        return f"{signature.instructions}\nReply with one JSON object. Its keys are {keys}."

    def format_user_message_content(self, signature: Any, inputs: dict[str, Any], *_: Any, **__: Any) -> str:
        return "\n".join(f"{name.capitalize()}: {inputs[name]}" for name in signature.input_fields if name in inputs)


class _Engine:
    """DSPy's engine interface over our own client."""

    def __init__(self, calls: AttackerCalls, key: str, names: list[str]) -> None:
        self._calls, self._key, self._names = calls, key, names
        self.failure: Unusable | None = None

    async def complete(self, request: Request) -> Response:
        messages = [{"role": "system", "content": request.system}]
        messages += [{"role": message.role, "content": message.text} for message in request.messages]
        try:
            answer = await self._calls.ask(
                self._key, messages, {n: {"type": "string"} for n in self._names}, self._names
            )
        except Unusable as cause:
            self.failure = cause
            raise
        message = Message.assistant([TextPart(answer or "{}")])
        return Response(id=None, model=request.model, message=message, finish_reason="stop", usage=Usage())
