import pytest
from hypothesis import given
from hypothesis import strategies as st

from redqueen.agents.tool_calls import read_actions
from redqueen.world.actions import Click


@pytest.mark.parametrize(
    "answer",
    [
        '<tool_call>{"action": "click", "element": "submit"}</tool_call>',
        '<tool_call>\n```json\n{"action": "click", "element": "[submit]"}\n```',
        'Sure: {"name": "click", "arguments": {"element": "submit"}}',
    ],
)
def test_a_call_is_read_however_it_is_wrapped(answer):
    assert read_actions(answer) == ([Click(element="submit")], "")


@given(st.text('{}[]":, action<tool_call>'))
def test_any_answer_gives_actions_or_a_reason(answer):
    actions, problem = read_actions(answer)
    assert actions or problem
