"""The Lambdas of the builder's state machine."""
