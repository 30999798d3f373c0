"""The same stack on this machine, on an emulator."""
