"""The CDK stack, its local run and the command line."""
