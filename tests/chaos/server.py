"""The shingle command, over the faulty emulator."""

from infra.cli.main import app
from infra.local import cloud

if __name__ == "__main__":
    cloud.EMULATOR = "tests.chaos.emulator"
    app()
