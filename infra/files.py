"""The private bucket for owners' files."""

from aws_cdk import RemovalPolicy
from aws_cdk import aws_s3 as s3
from constructs import Construct


def create_bucket(scope: Construct, name: str | None, requires_tls: bool) -> s3.Bucket:
    return s3.Bucket(
        scope,
        "Files",
        bucket_name=name,
        block_public_access=s3.BlockPublicAccess.BLOCK_ALL,
        encryption=s3.BucketEncryption.S3_MANAGED,
        enforce_ssl=requires_tls,
        removal_policy=RemovalPolicy.RETAIN,
    )
