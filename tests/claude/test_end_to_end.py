"""The claude engine in real processes, against the scripted server."""

import signal

import httpx2
import pytest

from tests.claude.server import KEY, Answer
from tests.owners import Chat, Owner, run_input
from tests.processes import Server, shingle, streaming_lambda
from tests.samples import ANSWERS


@pytest.fixture
def start(tmp_path, claude):
    started = []

    def start():
        options = ["--engine", "claude", "--model-url", claude.url]
        started.append(Server(tmp_path / "data", *options, ANTHROPIC_API_KEY=KEY))
        return started[-1]

    yield start
    for server in started:
        if server.process.poll() is None:
            server.stop(signal.SIGKILL)


def test_a_talk_survives_a_kill_in_mid_tool_and_the_key_is_never_written(start, claude, tmp_path):
    server = start()
    owner = Owner(server.http)
    chat = Chat(owner)
    chat.say("Hello")
    # So many calls that the kill lands after one is made and before their results are stored.
    claude.will(Answer(tools=[("save_answers", {"teamSize": n}) for n in range(300)]))
    body = run_input("Here is everything", "id-1")
    with owner.http.stream("POST", chat.stream_path, json=body, headers=owner.headers) as response:
        lines = response.iter_lines()
        next(line for line in lines if "TOOL_CALL_RESULT" in line)
        server.stop(signal.SIGKILL)

    owner.http = start().http
    assert chat.history()[-1] == ("user", "Here is everything")
    claude.will(Answer(tools=[("save_answers", ANSWERS)]), "Saved.")
    chat.stream("Here is everything", "id-1")
    assert chat.history()[-2:] == [("user", "Here is everything"), ("assistant", "Saved.")]
    assert chat.answers["businessName"] == ANSWERS["businessName"]
    kept = [path.read_text() for path in (tmp_path / "log", tmp_path / "data" / "journal.jsonl")]
    assert all(KEY not in text for text in kept)


def test_claude_without_a_key_stops_at_once_and_says_how_to_set_one(tmp_path):
    result = shingle("serve", "--engine", "claude", "--data", tmp_path / "data")
    assert (result.returncode, "export ANTHROPIC_API_KEY" in result.stderr) == (1, True)
    assert not (tmp_path / "data").exists()


def test_run_sh_streams_with_the_key_from_secrets_manager(stack, claude, owner, chat):
    with streaming_lambda(stack, claude.url, KEY) as (_, url):
        owner.http = httpx2.Client(base_url=url, trust_env=False, timeout=30)
        assert chat.stream("Hello")[-1]["result"]["message"]["content"] == "Tell me more."
