"""Clients for AWS services other than the table."""
