"""The Lambdas that queues drive."""
