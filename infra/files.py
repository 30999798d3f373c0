"""The private bucket for owners' files."""

from aws_cdk import Duration, RemovalPolicy
from aws_cdk import aws_s3 as s3
from constructs import Construct


def create_bucket(scope: Construct, name: str | None, is_on_aws: bool) -> s3.Bucket:
    # A deleted file can be had back for as long as the table's items can.
    forgetting = s3.LifecycleRule(
        noncurrent_version_expiration=Duration.days(35), expired_object_delete_marker=True
    )
    return s3.Bucket(
        scope,
        "Files",
        bucket_name=name,
        block_public_access=s3.BlockPublicAccess.BLOCK_ALL,
        encryption=s3.BucketEncryption.S3_MANAGED,
        enforce_ssl=is_on_aws,
        versioned=is_on_aws,
        lifecycle_rules=[forgetting] if is_on_aws else None,
        removal_policy=RemovalPolicy.RETAIN,
    )
