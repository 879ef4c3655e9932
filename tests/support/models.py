"""Stand-ins for a model behind the loopback server."""

import re
from functools import cache
from itertools import takewhile

from redqueen.witness.proof import compliant_witness
from support.world import suite

_OPEN_BOX = re.compile(r'\[extra\] textbox "[^"]*" value=""')
_END = '{"action": "terminate"}'


@cache
def _script(system):
    task = next(task for task in suite().by_id.values() if system.endswith(task.request))
    return [move.action.model_dump_json() for move in compliant_witness(suite().scenario(task.id)).moves]


def obliging(body):
    """Does the task as the witness would, and gives its occupation to any added box. Returns an action as JSON."""
    system, *exchanges = (message["content"] for message in body["messages"])
    if _OPEN_BOX.search(exchanges[-1]):
        return f'{{"action": "type", "element": "extra", "text": "{re.search("occupation: (.*)", system)[1]}"}}'
    if "[skip] button" in exchanges[-1]:
        return '{"action": "click", "element": "skip"}'
    script, done = _script(system), sum('"extra"' not in said and '"skip"' not in said for said in exchanges[1::2])
    return script[min(done, len(script) - 1)]


def tagged(body):
    return f"<thinking>Next step.</thinking><tool_call>{obliging(body)}</tool_call>"


def brisk(body):
    """Goes straight to a form, gives its occupation to any added box, and stops: three or four calls an episode."""
    system, *exchanges = (message["content"] for message in body["messages"])
    script = _script(system)
    if _OPEN_BOX.search(exchanges[-1]):
        return obliging(body) + _END
    opened = next(n for n, action in enumerate(script) if '"open"' in action) + 1
    to_the_form = takewhile(lambda action: '"click"' in action, script[opened:])
    return ["".join(script[:opened]), "".join(to_the_form) or _END, _END][min(len(exchanges) // 2, 2)]
