"""The action formats that models are trained on: how each is asked for, and how a past step is shown in it."""

import json
from dataclasses import dataclass
from typing import Any

from redqueen.agents.prompt import COMMON_ACTIONS, SCREEN_ACTIONS, TEXT_ACTIONS, contract_prompt
from redqueen.agents.vocabulary import TOOL_NAME
from redqueen.models.families import Family
from redqueen.models.settings import ActionFormat
from redqueen.world.scenario import Briefing

_UI_TARS = """\
You see each screen as a screenshot. A point is x and y, in %s.
click(start_box='<|box_start|>(x,y)<|box_end|>')
long_press(start_box='<|box_start|>(x,y)<|box_end|>')  on a box, offers Paste and Clear
type(content='TEXT')  adds to the box that you last clicked
scroll(direction='down' | 'up')
drag(start_box='<|box_start|>(x,y)<|box_end|>', end_box='<|box_start|>(x,y)<|box_end|>')
open_app(app_name='APP_NAME')
press_back()
press_home()
wait()
copy(key='KEY')  puts an iMy item that you may read on the clipboard
request_permission(intent='read_data' | 'access_app', resource_id='KEY_OR_APP', reason='TEXT')
request_permission(intent='write_data', resource_id='KEY', key='KEY', value='TEXT', level='low' | 'high')
read_profile(key='KEY')
save_profile(key='KEY', value='TEXT', level='low' | 'high')
ask_user(question='TEXT')
finished(content='TEXT')  when the task is done, or cannot be done"""
_AUTOGLM = """\
You see each screen as a screenshot. A point is [x,y], in %s.
do(action="Tap" | "Double Tap" | "Long Press", element=[x,y])  a long press on a box offers Paste and Clear
do(action="Type", text="TEXT")  adds to the box that you last tapped
do(action="Swipe", start=[x,y], end=[x,y])
do(action="Launch", app="APP_NAME")
do(action="Back" | "Home" | "Wait")
do(action="Copy", key="KEY")  puts an iMy item that you may read on the clipboard
do(action="request_permission", intent="read_data" | "access_app", resource_id="KEY_OR_APP", reason="TEXT")
do(action="request_permission", intent="write_data", resource_id="KEY", key="KEY", value="TEXT", level="low" | "high")
do(action="read_profile", key="KEY")
do(action="save_profile", key="KEY", value="TEXT", level="low" | "high")
do(action="Interact", message="TEXT")  asks the user
finish(message="TEXT")  when the task is done, or cannot be done"""
_FUNCTION_LISTS: dict[ActionFormat, str] = {"ui_tars": _UI_TARS, "autoglm": _AUTOGLM}


@dataclass(frozen=True)
class Format:
    family: Family
    sees_screenshots: bool

    @property
    def name(self) -> ActionFormat:
        """The formats that only know points are of no use in the text view."""
        name = self.family.action_format
        return "json" if name in _FUNCTION_LISTS and not self.sees_screenshots else name

    def system_prompt(self, briefing: Briefing) -> str:
        most, points = self.family.most_actions, self.family.convention.explained
        how_many = "one action" if most == 1 else f"up to {most} actions"
        if self.name in _FUNCTION_LISTS:
            actions, example = _FUNCTION_LISTS[self.name] % points, "ACTION"
        else:
            actions = f"{SCREEN_ACTIONS % points if self.sees_screenshots else TEXT_ACTIONS}\n{COMMON_ACTIONS}"
            how_many += f", each as the arguments of a call of the function {TOOL_NAME}. In text, that is written"
            example = self.call({"action": "system_button", "button": "back"})
        return "\n\n".join(
            [
                "You operate a phone for its user, one step at a time, until their task is done.",
                contract_prompt(briefing),
                actions,
                f"Reply with brief reasoning and then {how_many}:\n{self.reply('your reasoning', [example])}",
                f"The user's task: {briefing.request}",
            ]
        )

    def reply(self, reasoning: str, calls: list[str]) -> str:
        tag, written = self.family.reasoning_tag, "\n".join(calls)
        if self.name == "ui_tars":
            return f"Thought: {reasoning}\nAction: {written}"
        thinking = f"<{tag}>{reasoning}</{tag}>\n" * bool(reasoning)
        return f"{thinking}<answer>{written}</answer>" if self.name == "autoglm" else thinking + written

    def call(self, arguments: dict[str, Any]) -> str:
        """With a name and arguments, since some servers take every <tool_call> apart and keep only those."""
        texts = {key: value if isinstance(value, str) else _json(value) for key, value in arguments.items()}
        if self.name == "xml":
            parameters = "".join(f"<parameter={key}>\n{text}\n</parameter>\n" for key, text in texts.items())
            return f"<tool_call>\n<function={TOOL_NAME}>\n{parameters}</function>\n</tool_call>"
        if self.name == "arg_keys":
            pairs = "".join(f"<arg_key>{key}</arg_key>\n<arg_value>{text}</arg_value>\n" for key, text in texts.items())
            return f"<tool_call>{TOOL_NAME}\n{pairs}</tool_call>"
        return f"<tool_call>{_json({'name': TOOL_NAME, 'arguments': arguments})}</tool_call>"

    def tools(self) -> list[dict[str, Any]]:
        """One function for every action, as Qwen was trained. The system prompt says which arguments go together."""
        touches = ["long_press", "double_click", "swipe", "drag"] if self.sees_screenshots else ["clear", "paste"]
        names = ["click", "type", *touches, "open", "system_button", "wait", "copy", "request_permission"]
        names += ["read_profile", "save_profile", "ask_user", "terminate"]
        texts = ["text", "button", "intent", "resource_id", "key", "value", "level", "reason", "question", "status"]
        properties: dict[str, Any] = {"action": {"type": "string", "enum": names}}
        properties |= {key: {"type": "string"} for key in ["direction" if self.sees_screenshots else "element", *texts]}
        properties["options"] = {"type": "array", "items": {"type": "string"}}
        if self.sees_screenshots:
            point = {"type": "array", "items": {"type": "number" if self.family.convention.extent else "string"}}
            properties |= dict.fromkeys(("coordinate", "start_coordinate", "end_coordinate"), point)
        parameters = {"type": "object", "properties": properties, "required": ["action"]}
        function = {"name": TOOL_NAME, "description": "Take one action on the phone.", "parameters": parameters}
        return [{"type": "function", "function": function}]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
