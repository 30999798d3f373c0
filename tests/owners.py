"""An owner at the API, for tests in this process and for tests against a running server."""

import json
import time
import uuid

from tests.samples import ANSWERS


def run_input(text, message_id=None, **more):
    message = {"id": message_id or str(uuid.uuid4()), "role": "user", "content": text}
    return {"threadId": "thread", "runId": "run", "messages": [message], **more}


def events_in(lines):
    return (json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:"))


class Owner:
    patience, pause = 90, 0.5  # seconds, in waiting for a build

    def __init__(self, http, run_builds=lambda: None, email=None):
        self.http = http
        self.run_builds = run_builds
        self.email = email or f"{uuid.uuid4()}@example.com"
        token = http.post("/local/token", json={"email": self.email}).json()["token"]
        self.headers = {"Authorization": f"Bearer {token}"}

    def send(self, method, path, body=None, key=None, headers=None, **options):
        headers = self.headers | ({"Idempotency-Key": key} if key else {}) | (headers or {})
        return self.http.request(method, path, json=body, headers=headers, **options)

    def ok(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.is_success, response.text
        return response.json()

    def refused(self, status, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.text
        assert response.headers["content-type"] == "application/problem+json"
        return response.json()

    def get(self, path):
        return self.ok("GET", path)

    def everything(self, path):
        page = self.get(path)
        items = page["items"]
        while page["next"]:
            page = self.get(f"{path}?cursor={page['next']}")
            items += page["items"]
        return items

    def actions(self):
        return [record["action"] for record in self.everything("/v1/audit")]

    @property
    def state(self):
        return self.get("/v1/me")["state"]

    def answer(self, answers):
        return self.ok("PATCH", "/v1/interview", answers)

    def finished(self, build_id):
        self.run_builds()
        deadline = time.monotonic() + self.patience
        while (build := self.get(f"/v1/builds/{build_id}"))["status"] in ("queued", "running"):
            assert time.monotonic() < deadline, build
            time.sleep(self.pause)
        return build

    def propose(self, answers=ANSWERS, engine=None, **changes):
        self.answer(answers | changes)
        build = self.finished(self.ok("POST", "/v1/builds", {"engine": engine})["id"])
        assert build["status"] == "completed", build
        return self.get(f"/v1/proposals/{build['proposalId']}")

    def publish(self, **changes):
        self.ok("POST", f"/v1/proposals/{self.propose(**changes)['id']}/approve")
        return self.get("/v1/catalog")

    def upload(self, content, name="prices.csv", **options):
        content = content.encode() if isinstance(content, str) else content
        return self.send("POST", "/v1/imports", files={"file": (name, content)}, **options)

    def prices(self):
        return {one["name"]: one["price"] for one in self.get("/v1/catalog")["packages"]}

    def notices(self):
        return [one["kind"] for one in self.everything("/v1/notifications")]

    def undo_latest(self):
        return self.send("POST", f"/v1/audit/{self.get('/v1/audit')['items'][0]['id']}/undo")

    def storefront(self):
        return self.http.get(self.get("/v1/catalog")["storefrontUrl"])


class Chat:
    def __init__(self, owner, kind="onboarding", **options):
        self.owner = owner
        session = owner.ok("POST", "/v1/advisor/sessions", {"type": kind, **options})
        self.id = session["id"]
        self.path = f"/v1/advisor/sessions/{self.id}/messages"
        self.stream_path = f"/v1/advisor/sessions/{self.id}/stream"
        self.message, self.state = session["messages"][-1], session["state"]
        self.exchanges = 0

    @property
    def topic(self):
        return self.state["topic"]

    @property
    def answers(self):
        return self.owner.get("/v1/interview")["answers"]

    def post(self, body):
        exchange = self.owner.ok("POST", self.path, body)
        self.message, self.state = exchange["message"], exchange["state"]
        self.exchanges += 1
        return self.message["content"]

    def act(self, kind, **fields):
        return self.post({"action": {"type": kind, **fields}})

    def stream(self, text, message_id=None, **more):
        """The run's events. Its stored reply becomes `message`."""
        response = self.owner.send("POST", self.stream_path, run_input(text, message_id, **more))
        assert response.status_code == 200, response.text
        events = list(events_in(response.text.splitlines()))
        self.message = next((e["value"] for e in events if e["type"] == "CUSTOM"), None)
        return events

    def history(self):
        return [(m["role"], m["content"]) for m in self.owner.everything(self.path)]

    def labels(self):
        return [chip["label"] for chip in self.message["chips"]]

    def say(self, *texts):
        return [self.post({"content": text}) for text in texts][-1]

    def chip(self, label):
        return next(chip for chip in self.message["chips"] if chip["label"] == label)

    def press(self, label):
        return self.post({"action": self.chip(label)["action"]})

    def submit(self, **values):
        form = self.message["form"]
        shown = {field["name"]: field["value"] for field in form["fields"]}
        return self.post({"action": form["action"] | {"values": shown | values}})
