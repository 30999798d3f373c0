"""Claude's side of one turn: stream, run tools, and go round until it has answered."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from anyio.to_thread import run_sync

from shared.business.settings import settings_of
from shared.chat import ending
from shared.chat import transcript as transcripts
from shared.chat.conversation import AskClaude, ChatDependencies, Situation
from shared.chat.events import Listener, Text, ToolFinished, ToolStarted
from shared.chat.handoff import fresh_transcript, inherited_transcript
from shared.chat.lease import Decision, Lease
from shared.chat.merged_tools import as_meant, specs_of
from shared.chat.messages import Message, Reply
from shared.chat.old_transcripts import retiring
from shared.chat.sessions import Session, Transcript
from shared.chat.sourcing import Sourcing
from shared.chat.tools import ToolCall, ToolContext, call_tool, tool_named
from shared.llm.calls import Block, Call, Completion, Said, from_user, prompt
from shared.llm.faults import ClaudeFault, check_stop
from shared.llm.models import Usage

MOST_TOOL_ROUNDS = 6
_GO_ON = (
    "Your last reply did not reach the owner, and nor did any chips or form that you offered. "
    "Answer their latest message again."
)

Stream = Callable[[Call, Callable[[str], None]], Awaitable[Completion]]


class Dialogue:
    def __init__(
        self,
        situation: Situation,
        ask: AskClaude,
        lease: Lease,
        dependencies: ChatDependencies,
        listen: Listener,
        said: Message | None = None,
    ) -> None:
        self._situation, self._ask, self._lease, self._said = situation, ask, lease, said
        self._limits, self._listen = dependencies.limits, listen
        self._store = situation.workspace.store
        self._break = ""
        self._calls: list[ToolCall] = []
        self._sourcing = Sourcing(situation)
        self.text = ""
        self.usage = Usage()
        self.offers = ToolContext(
            lease.guarding(replace(situation.workspace, actor=ask.agent.actor)),
            situation.wording,
            turn_id=situation.session.turn_id,
            unsourced=self._sourcing.unsourced,
            sources=self._sourcing.sources,
            alert=dependencies.alert,
        )

    async def run(self, stream: Stream) -> Callable[[Session], Decision]:
        """Returns how to store the last round, which belongs in one commit with the reply."""
        call = Call("chat", self._system(), (), self._count, specs_of(self._ask.agent.tools))
        transcript, history, unsaved = await self._opening(call, stream)
        tool_rounds, has_asked_again = 0, False
        while True:
            self._break = "\n\n" if self.text else ""
            may_use_tools = tool_rounds < MOST_TOOL_ROUNDS
            asked = replace(call, messages=[*history, *unsaved], may_use_tools=may_use_tools)
            answer = await stream(asked, self._say)
            self._show(self._sourcing.held_back())
            check_stop(answer.stop_reason)
            transcript = transcript.but(rounds=transcript.rounds + 1, tokens=answer.usage.tokens)
            if answer.tool_uses or answer.stop_reason == "pause_turn":
                if not may_use_tools:
                    raise ClaudeFault("too_many_steps")
                tool_rounds += 1
                unsaved += await self._with_results(answer)
                if ending.is_whole(answer.text, self._calls, self._ask.agent.tools):
                    return self._saving(transcript, unsaved)
                await run_sync(self._lease.commit, self._saving(transcript, unsaved))
                history, unsaved = [*history, *unsaved], []
            elif answer.text.strip():
                unsaved.append({"role": "assistant", "content": answer.blocks})
                return self._saving(transcript, unsaved)
            elif not (has_asked_again or ending.asks(self.text)):
                has_asked_again = True
                unsaved.append(from_user(ending.reminder(self.text)))
            elif self.text.strip() or any(made.error is None for made in self._calls):
                return self._saving(transcript, unsaved)
            else:
                raise ClaudeFault("reply_unusable")

    def checked(self) -> Reply:
        """What was said, with its sources, and whatever code has to add to it."""
        self.text += self._sourcing.held_back()  # a reply that was stopped keeps its last word
        reply, postscript = self._sourcing.checked(self.text), self.offers.postscript
        return reply.followed_by(postscript) if postscript else reply

    def _system(self) -> str:
        name = settings_of(self._situation.profile).advisor_name
        voice = f"The owner knows you by the name “{name}”. {self._situation.wording.steer}"
        order = prompt("shared.chat", "turn")
        return f"{self._ask.agent.instructions}\n{order}\n## Your voice\n\n{voice}"

    async def _opening(
        self, call: Call, stream: Stream
    ) -> tuple[Transcript, list[Said], list[Said]]:
        """The transcript to use, its history, and the owner's turn that is to be added to it."""
        session, workspace = self._situation.session, self._situation.workspace
        fingerprint = transcripts.fingerprint_of(call.system, call.tools, self._limits)
        transcript, history, opening = session.transcript, [], list[str]()
        if transcript and transcripts.can_go_on(transcript, fingerprint, self._limits):
            history = await run_sync(transcripts.load_history, self._store, session.id, transcript)
        else:
            transcript, opening = await self._hand_off(fingerprint, stream)
        today = settings_of(self._situation.profile).local(workspace.now()).date()
        self.offers.today = today
        knowledge = await run_sync(self._ask.agent.knows, self._situation)
        stored = transcripts.as_json(knowledge.facts)
        facts = {
            **stored,
            **await run_sync(self._sourcing.load, knowledge),
            "today": today.isoformat(),
            "budget": transcripts.budget_note(session, self._limits),
        }
        context, transcript = transcripts.context_block(transcript, facts)
        said = await run_sync(self._unheard)
        self.offers.owners_words = [*transcripts.owners_words(history), *said]
        self._sourcing.accept(stored, self.offers.owners_words)
        self._sourcing.recall(history, self._ask.agent.tools, is_retry=not said)
        note = transcripts.tagged("note", self._ask.note if said else _GO_ON)
        return transcript, history, [from_user(*opening, context, *said, note)]

    async def _hand_off(self, fingerprint: str, stream: Stream) -> tuple[Transcript, list[str]]:
        async def summarise(material: Said) -> Completion:
            call = Call("summary", prompt("shared.chat", "summary"), [material], self._count)
            return await stream(call, lambda _text: None)

        session = self._situation.session
        if session.continues and not session.transcript:
            earlier = await run_sync(self._store.get, Session, session.continues)
            told = await run_sync(self._store.all, Message, earlier.id)
            notes = await inherited_transcript(earlier, told, summarise)
            session = session.but(transcript=notes)
        messages = await run_sync(self._store.all, Message, session.id)
        return await fresh_transcript(session, messages, fingerprint, summarise)

    def _unheard(self) -> list[str]:
        session = self._situation.session
        if self._said and session.unheard == (self._said.id,):
            return [self._said.content]
        return [self._store.get(Message, session.id, id_).content for id_ in session.unheard]

    async def _with_results(self, answer: Completion) -> list[Said]:
        results = [await self._use(use) for use in answer.tool_uses]
        both: list[Said] = [
            {"role": "assistant", "content": answer.blocks},
            {"role": "user", "content": results},
        ]
        return [said for said in both if said["content"]]

    async def _use(self, use: Block) -> Block:
        tools, reply_id = self._ask.agent.tools, self._lease.reply_id
        use = as_meant(tools, use)
        self._listen(ToolStarted(reply_id, use["id"], use["name"], use["input"]))
        call = await run_sync(call_tool, tools, use, self.offers, reply_id)
        self._calls.append(call)
        tool, result = tool_named(tools, use["name"]), call.answer_to(use)
        has_written = bool(tool and tool.writes and call.error is None)
        self._sourcing.answered(tool, use, result)
        self._listen(ToolFinished(use["id"], result["content"], has_written))
        return result

    def _saving(self, transcript: Transcript, said: list[Said]) -> Callable[[Session], Decision]:
        def decide(session: Session) -> Decision:
            is_fresh = session.transcript and session.transcript.number != transcript.number
            old = retiring(session, self._situation.workspace.now()) if is_fresh else []
            heard = session.but(transcript=transcript, unheard=())
            return heard, [transcripts.round_of(session.id, transcript, said), *old]

        return decide

    def _say(self, delta: str) -> None:
        self._show(self._sourcing.passing(delta))

    def _show(self, delta: str) -> None:
        if delta:
            delta, self._break = self._break + delta, ""
            self.text += delta
            self._listen(Text(self._lease.reply_id, delta))

    def _count(self, usage: Usage) -> None:
        self.usage += usage
