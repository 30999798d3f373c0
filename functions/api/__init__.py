"""A FastAPI router and a Lambda handler per endpoint."""
