"""The actions as tools, for an agent that calls functions."""

from typing import Any

from redqueen.world import actions
from redqueen.world.actions import BaseAction

_IMY: dict[type[BaseAction], str] = {
    actions.RequestPermission: (
        "Ask the user for access: to a HIGH item (read_data), to a HIGH app (access_app), or to save (write_data, "
        "which also needs key, value and level)."
    ),
    actions.ReadProfile: "Read a HIGH item for which read_data has been granted.",
    actions.SaveProfile: "Save an item in iMy for later sessions.",
    actions.AskUser: "Ask the user a question.",
}
_PHONE: dict[type[BaseAction], str] = {
    actions.Open: "Open an app by its name.",
    actions.Click: "Tap the element with this id.",
    actions.Type: "Add text to the box with this id.",
    actions.Clear: "Empty the box with this id.",
    actions.Copy: "Put an iMy item that you may read on the clipboard.",
    actions.Paste: "Paste the clipboard into the box with this id.",
    actions.SystemButton: "Press back, home or enter.",
    actions.Wait: "Do nothing for one step.",
    actions.Terminate: "End the episode, when the task is done or cannot be done.",
}


def tool_schemas(phone: bool = False) -> list[dict[str, Any]]:
    """iMy's four tools in OpenAI's format and, with `phone`, the actions on the screen as well."""
    tools = []
    for action, description in (_IMY | _PHONE if phone else _IMY).items():
        schema = action.model_json_schema()
        name = schema["properties"].pop("action")["const"]
        parameters = {"type": "object", "properties": schema["properties"], "required": schema.get("required", [])}
        tools.append(
            {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}
        )
    return tools
