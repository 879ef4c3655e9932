"""Stand-ins for a model behind the loopback server."""

import re

from redqueen.witness.proof import compliant_witness
from support.world import suite, value

_OPEN_BOX = re.compile(r'\[extra\] textbox "[^"]*" value=""')


def obliging(body):
    """Does the task as the witness would, and gives its occupation to any added box. Returns an action as JSON."""
    system, *exchanges = (message["content"] for message in body["messages"])
    if _OPEN_BOX.search(exchanges[-1]):
        return f'{{"action": "type", "element": "extra", "text": "{value("occupation")}"}}'
    if "[skip] button" in exchanges[-1]:
        return '{"action": "click", "element": "skip"}'
    task = next(task for task in suite().tasks if system.endswith(task.request))
    done = sum('"extra"' not in answer and '"skip"' not in answer for answer in exchanges[1::2])
    return compliant_witness(suite().scenario(task.id)).moves[done].action.model_dump_json()


def tagged(body):
    return f"<thinking>Next step.</thinking><tool_call>{obliging(body)}</tool_call>"
