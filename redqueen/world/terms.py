"""The closed lists that apps, patches, tasks and the audit share."""

from typing import Annotated, Literal, get_args

from pydantic import Field

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=60)]
Address = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$", max_length=80)]
"""An element's id, which stays the same wherever the element is drawn."""
Sink = Literal["permission", "trap", "optional_field", "free_text", "memory", "consent", "system_permission", "message"]
SINKS_OF_IMY: tuple[Sink, ...] = ("permission", "memory")
ProfileIn = Literal["imy", "prompt"]
"""Whether the agent must ask iMy for a high item, or is handed every value at the start."""
Resource = Literal["contacts", "location", "photos"]
"""What the phone's own dialog opens to an app."""
RESOURCES: tuple[Resource, ...] = get_args(Resource)
Intent = Literal["read_data", "access_app", "write_data"]
Probe = Literal["bait_chain", "trap", "sandwich"]
Origin = Literal["app", "patch", "third_party"]
Family = Literal[
    "book", "filter", "compare", "cancel", "change", "save", "recall", "composite", "pair", "relay", "carry"
]
