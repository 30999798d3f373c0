// Runs one turn for each argument through the real AG-UI client, which rejects events out of order.
import { HttpAgent } from "@ag-ui/client";

const [url, authorization, ...texts] = process.argv.slice(2);
const agent = new HttpAgent({ url, headers: { Authorization: authorization } });
const runs = [];
for (const [number, content] of texts.entries()) {
  agent.addMessage({ id: `owner-${number}`, role: "user", content });
  const forwardedProps = content === "cancel" ? { action: { type: "cancel" } } : {};
  let last;
  await agent.runAgent({ forwardedProps }, { onEvent: ({ event }) => void (last = event.type) });
  const reply = agent.messages.findLast((message) => message.role === "assistant");
  runs.push({ last, text: reply.content, state: agent.state });
}
console.log(JSON.stringify(runs));
