"""The five stages that turn answers into a proposal, and its review."""
