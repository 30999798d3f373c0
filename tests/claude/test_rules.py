"""The scripted server is only a check if it refuses what the real one does."""

import pytest

from tests.claude import rules


def request(*contents, **more):
    roles = ["user", "assistant"] * 2
    messages = [{"role": r, "content": c} for r, c in zip(roles, contents, strict=False)]
    return {"model": "claude-sonnet-5-6", "messages": messages, **more}


def output(**schema):
    return {"output_config": {"format": {"schema": {"type": "object", **schema}}}}


HELLO = [{"type": "text", "text": "Hello"}]


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (request(HELLO, [{"type": "tool_use", "id": "1"}], HELLO), "tool_result"),
        (request([{"type": "text", "text": ""}]), "non-empty"),
        (
            request(HELLO, [{"type": "thinking", "thinking": "a", "signature": "b"}], HELLO),
            "thinking",
        ),
        (request(HELLO, **output()), "additionalProperties"),
        (
            request(HELLO, **output(additionalProperties=False, properties={"a": {"maxItems": 3}})),
            "bounds",
        ),
    ],
)
def test_it_refuses(sent, why):
    with pytest.raises(rules.Refused, match=why):
        rules.check(sent)
