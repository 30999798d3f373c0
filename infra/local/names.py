"""Names that the local template and the code that deploys it must agree on."""

from pathlib import Path

TEMPLATE = Path(__file__).with_name("template.json")
STACK = "Shingle"
# Fixed, so that a journal outlives a redeploy.
TABLE = "shingle"
FILES = "shingle-files"
CODE_BUCKET = "shingle-local-code"
CODE_KEY = "shim.zip"
URL_PARAMETER = "EmulatorUrl"
REPLAY_PATH = "/_shingle/replay"
SWEEP = f"{STACK}-jobs-sweep"
MAIL_SENDER = "shingle@example.com"
