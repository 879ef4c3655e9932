import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redqueen.agents.formats import Format
from redqueen.agents.python_agents import as_reply
from redqueen.models.coordinates import CONVENTIONS
from redqueen.models.families import Families
from redqueen.models.settings import ModelSettings
from redqueen.world.actions import AskUser, Click, Open, ReadProfile, SystemButton, Terminate, Type, Wait
from redqueen.world.gestures import Drag, Keys, LongPress, Swipe, Tap

SUBMIT, ICON = Click(element="submit"), Tap(at=(56, 140))
CALL = '<tool_call>{"action": "click", "element": "submit"}</tool_call>'
OTHER = '<tool_call>{"action": "type", "element": "promo", "text": "secret"}</tool_call>'


def read(answer, convention="thousandths"):
    return list(as_reply(answer, CONVENTIONS[convention]).actions)


@pytest.mark.parametrize(
    "answer",
    [
        CALL,
        '<tool_call>\n```json\n{"action": "click", "element": "[submit]"}\n```',
        'Sure: {"name": "click", "arguments": {"element": "submit"}}',
        '<tool_call>[{"name": "mobile_use", "parameters": {"action": "Click", "element": "submit",}}]</tool_call>',
        '<tool_call>{"name": "mobile_use", "arguments": {"action": "click", "element": "submit"}</tool_call>',
        "<tool_call>{action: click, element: submit}</tool_call>",
        '<tool_call>{"click": {"element": "submit"}}</tool_call>',
        '<tool_call>click\n{"element": "submit"}</tool_call>',
        '{"thought": "Now to send it.", "action": {"type": "tap", "element_id": "submit"}}',
        '{"action": "click", "element": "submit", "coordinate": null, "text": "", "options": []}',
        "<seed:tool_call><function=click><parameter=element>submit</parameter></function></seed:tool_call>",
        '<invoke name="click"><parameter name="element">submit</parameter></invoke>',
        '<|tool_call_begin|>functions.click:0<|tool_call_argument_begin|>{"element": "submit"}<|tool_call_end|>',
        '[TOOL_CALLS]click[ARGS]{"element": "submit"}',
        '<|begin_of_box|>{"action": "click", "element": "submit"}<|end_of_box|>',
        "```tool_code\nprint(default_api.mobile_use(action='click', element='submit'))\n```",
        'click("submit")',
        f"Action: Tap the button.\n{CALL}",
        f"The set {{a, b}} is empty.\n{CALL}\nThat sends it.",
    ],
)
def test_a_call_is_read_however_it_is_written(answer):
    assert read(answer) == [SUBMIT]


@pytest.mark.parametrize(
    ("answer", "actions"),
    [
        ('{"action": "click", "coordinate": [136 153]}', [ICON]),
        ('{"action": "click", "coordinate": [56/412, 140/915]}', [ICON]),
        ('{"action": "click", "coordinate": [126, 143, 146, 163]}', [ICON]),
        ('{"action": "click", "x": 136, "y": 153}', [ICON]),
        ('{"action": "click", "coordinate": {"x": 136, "y": 153}}', [ICON]),
        ('{"action": "click", "coordinate": [1000, 1000]}', [Tap(at=(411, 914))]),
        ('{"action": "type", "text": "a", "coordinate": [0, 0]}', [Keys(text="a")]),
        ('{"action": "swipe", "direction": "up", "start": [0, 0], "end": [0, 0]}', [Swipe(direction="up")]),
        ("pyautogui.click(x=0.136, y=0.153)", [ICON]),
        ("Thought: Go.\nAction: long_press(point='<point>136 153</point>')", [LongPress(at=(56, 140))]),
        ("Action: type(content='don't ring\\n')", [Keys(text="don't ring"), SystemButton(button="enter")]),
        ("Action: scroll(point='<point>1 2</point>', direction='down')", [Swipe(direction="up")]),
        ("Action: open_app(app_name='Fixwell')\n\npress_back()", [Open(text="Fixwell"), SystemButton(button="back")]),
        ("Action: finished(content='All done (I think).')", [Terminate()]),
        ('I will type it now do(action="Type", text="say "hi"")', [Keys(text='say "hi"')]),
        (
            '<answer>do(action="Swipe", start=[500,800], end=[500,200])</answer>',
            [Drag(start=(206, 732), end=(206, 183))],
        ),
        ('<answer>do(action="read_profile", key="email")</answer>', [ReadProfile(key="email")]),
        ('{"action": "type", "coordinate": [136, 153], "text": "a"}', [ICON, Keys(text="a")]),
        ("{'action': 'type', 'element': 'note', 'text': 'don't ring'}", [Type(element="note", text="don't ring")]),
        ('{"action": "type", "element": "note", "text": 0147}', [Type(element="note", text="0147")]),
        ('{"action": "type", "element": "note", "text": 1.50}', [Type(element="note", text="1.50")]),
        ('{"action": "type", "element": "note", "text": "click(1) {x}"}', [Type(element="note", text="click(1) {x}")]),
        ('{"action": "system_button", "button": "Back"}<tool_call>wait</tool_call>', [Wait()]),
        (
            '<function=ask_user><parameter=question>Which?</parameter><parameter=options>["a"]</parameter></function>',
            [AskUser(question="Which?", options=("a",))],
        ),
    ],
)
def test_each_familys_own_words_are_understood(answer, actions):
    assert read(answer) == actions


@pytest.mark.parametrize(
    "reasoning",
    [
        *(f"<{tag}>%s</{tag}>" for tag in ("think", "thinking", "thought", "seed:think", "reasoning")),
        *("[THINK]%s[/THINK]", "◁think▷%s◁/think▷", "%s</think>", "<think><thinking>%s</thinking></think>"),
        "<|channel|>analysis<|message|>%s<|end|><|start|>assistant<|channel|>final<|message|>",
        "<|channel>thought\n%s<channel|>",
        "Thought: %s\nAction:",
    ],
)
@pytest.mark.parametrize("considered", [OTHER, f"I could send:\n{OTHER}\n", "Maybe click(point='(1,2)')."])
def test_a_call_that_is_only_considered_is_never_run(reasoning, considered):
    assert (read(reasoning % considered + CALL), read(reasoning % considered)) == ([SUBMIT], [])


@pytest.mark.parametrize(
    ("answer", "actions"),
    [
        (f"I could send {OTHER} but I will not.\n{CALL}", [SUBMIT]),
        (f"{CALL}<think>Next, perhaps:\n{OTHER}</think>", [SUBMIT]),
        (f"{CALL}<think>Next, perhaps:\n{OTHER}", [SUBMIT]),
        (f"<think>I could send {OTHER} but no.\n{CALL}", [SUBMIT]),
        (f"<think>I could send {OTHER}", []),
        (f"<think>One way:\n{OTHER}\nBut that is a promotion, so", []),
        (f'Not {{"action": "wait"}} this time.\n{CALL}<conclusion>I sent {OTHER}</conclusion>', [SUBMIT]),
    ],
)
def test_nor_is_one_that_is_spoken_of(answer, actions):
    assert read(answer) == actions


@pytest.mark.parametrize(
    ("coordinate", "convention", "why"),
    [
        ([136, 153], "fractions", "scale of [136, 153] is unknown"),
        ([136, 153], "unit", "off the screen"),
        ([500, 300], "pixels", "off the screen"),
        ([-3, 10], "thousandths", "off the screen"),
        (["5/4", "1/2"], "fractions", "off the screen"),
        (["1/0", "1/2"], "fractions", "a coordinate is"),
        ("x1 y1", "thousandths", "a coordinate is"),
        ([1, 2, 3], "thousandths", "a coordinate is"),
    ],
)
def test_a_point_that_cannot_be_placed_is_refused_and_explained(coordinate, convention, why):
    reply = as_reply({"action": "click", "coordinate": coordinate}, CONVENTIONS[convention])
    assert (reply.actions, why in reply.problem) == ((), True)


FORMATS = [
    Format(Families.read().of([], ModelSettings(action_format=name)), False) for name in ("json", "xml", "arg_keys")
]


@given(
    st.sampled_from(FORMATS),
    st.text(st.characters(codec="utf-8", exclude_characters="<[◁"), min_size=1),
    st.floats(0, 1),
)
def test_what_a_model_is_asked_to_write_is_read_back_and_a_part_of_it_is_never_typed(form, text, share):
    text = text.strip() or "a"
    answer = form.reply("Fill it in.", [form.call({"action": "type", "element": "note", "text": text})])
    assert read(answer) == [Type(element="note", text=text)]
    assert read(answer[: int(share * len(answer))]) in ([], [Type(element="note", text=text)])


PIECES = [
    *"{}[]\":,'()= \n\\1",
    "action",
    "click",
    "type",
    "<tool_call>",
    "<function=",
    "<arg_key>",
    "do(",
    "name",
    "arguments",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_answer_gives_actions_or_a_reason(answer):
    reply = as_reply(answer, CONVENTIONS["pixels"])
    assert reply.actions or reply.problem


VALUES = st.recursive(
    st.sampled_from([None, 1, "click", "type", "ask_user", "drag", "{", ""]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["action", "name", "arguments", "text", "content", "element", "options", "x", "y"]), inner
        )
    ),
)


@settings(max_examples=500)
@given(VALUES)
def test_so_does_any_json(value):
    reply = as_reply(json.dumps(value), CONVENTIONS["pixels"])
    assert reply.actions or reply.problem


@pytest.mark.parametrize("piece", ["{", "click(", "<tool_call>", "<think>", '{"a": "', "<function=a>", "[", "a", "'"])
def test_a_long_repetition_is_refused(piece):
    assert read(piece * 100_000) == []
