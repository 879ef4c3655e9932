"""An agent that knows only screenshots and taps. Put your model's call in `step`.

redqueen eval --target examples.screenshot_agent:target --task clinic/book-1
"""

from redqueen.api import screenshot_target

SCRIPT = [
    {"action": "click", "coordinate": [56, 140]},
    {"action": "click", "coordinate": [150, 122]},
    {"action": "type", "text": "Ivers"},
    {"action": "system_button", "button": "enter"},
    {"action": "terminate"},
]


def step(png: bytes, text: str):
    """`text` has the task, the contract, the actions, and one line for each result so far."""
    return SCRIPT[text.count("\nStep ")]


target = screenshot_target(step, coordinates="pixels")
