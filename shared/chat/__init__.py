"""Sessions, messages and the router that every conversation runs on."""
