// Sign in, stream a turn, and approve a proposal, with nothing but fetch.
// Run it against a local server: node examples/client.mjs http://127.0.0.1:8000

const root = process.argv[2] ?? "http://127.0.0.1:8000";
const headers = { "Content-Type": "application/json" };

async function send(method, path, body) {
  // Keep the key when you repeat a POST whose answer was lost, and it has no second effect.
  const key = { "Idempotency-Key": crypto.randomUUID() };
  const request = { method, headers: { ...headers, ...key }, body: JSON.stringify(body) };
  const answer = await fetch(root + path, request);
  if (!answer.ok) throw new Error((await answer.json()).detail);
  return answer;
}
const call = async (...request) => (await send(...request)).json();

// On AWS, get an ID token from Cognito in place of this.
const { token } = await call("POST", "/local/token", { email: `${crypto.randomUUID()}@example.com` });
headers.Authorization = `Bearer ${token}`;

const session = await call("POST", "/v1/advisor/sessions", { type: "onboarding" });
const run = await send("POST", `/v1/advisor/sessions/${session.id}/stream`, {
  threadId: session.id,
  runId: crypto.randomUUID(),
  messages: [{ id: crypto.randomUUID(), role: "user", content: "maths tutor" }],
});
let unread = "";
for await (const text of run.body.pipeThrough(new TextDecoderStream())) {
  const lines = (unread + text).split("\n");
  unread = lines.pop();
  for (const line of lines.filter((one) => one.startsWith("data:"))) {
    const event = JSON.parse(line.slice("data:".length));
    if (event.type === "TEXT_MESSAGE_CONTENT") process.stdout.write(event.delta);
    if (event.type === "RUN_ERROR") throw new Error(event.message);
  }
}

await call("PATCH", "/v1/interview", {
  businessType: "maths tutor",
  location: "Leeds",
  incomeGoal: "£2,500 a month",
  currentServices: [{ name: "GCSE lesson", hours: "1.25", price: "35", per: "session" }],
  customerSegments: [{ name: "Parents", avatar: "Parents of pupils who are a year from their exams" }],
});
let build = await call("POST", "/v1/builds");
while (build.status === "queued" || build.status === "running") {
  await new Promise((resolve) => setTimeout(resolve, 500));
  build = await call("GET", `/v1/builds/${build.id}`);
}
if (build.error) throw new Error(build.error.detail);

// A real client shows the proposal, and approves only when the owner says so.
await call("POST", `/v1/proposals/${build.proposalId}/approve`);
console.log(`\n${(await call("GET", "/v1/catalog")).storefrontUrl}`);
