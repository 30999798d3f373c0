"""What would make a deploy fail, or leave it unfit for strangers. Each check only reads."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches

from botocore.exceptions import BotoCoreError, ClientError, NoRegionError

from infra.deploy.adopting import left_behind
from infra.deploy.mail_checks import check_mail
from infra.deploy.target import Document, Finding, Target, code_of

# What CDK's templates ask of the bootstrap stack.
_LEAST_BOOTSTRAP = 6
_BOOTSTRAP = "npx aws-cdk bootstrap"
# Lambda lets no reservation take an account's last hundred.
_UNRESERVED = 100
_FEWEST_FOR_VISITORS = 10  # a lower limit would turn away an ordinary crowd
_DENIED = ("AccessDenied", "AccessDeniedException")


def findings(target: Target) -> list[Finding]:
    if basics := [*check_settings(target)] or [*check_access(target)]:
        return basics
    checks: dict[str, Callable[[Target], Iterator[Finding]]] = {
        "the bootstrap": check_bootstrap,
        "the Lambda quota": check_quota,
        "mail": check_mail,
        "for an earlier stack's data": check_left_behind,
    }
    found: list[Finding] = []
    for what, check in checks.items():
        try:
            found.extend(check(target))
        except (BotoCoreError, ClientError) as error:
            # CDK deploys through roles of its own, so it may well succeed where these cannot look.
            found.append(Finding("note", f"Could not check {what}: {error}", "Check it by hand."))
    return found


def check_settings(target: Target) -> Iterator[Finding]:
    parameters = target.template["Parameters"]
    for name, value in target.given.items():
        if name not in parameters:
            near = get_close_matches(name, parameters, n=1)
            remedy = f"Did you mean {near[0]}?" if near else "docs/operating.md lists them."
            yield Finding("stop", f"There is no setting {name}.", remedy)
        elif rule := _broken_rule(parameters[name], value):
            remedy = f"It must {rule}. {parameters[name]['Description']}"
            yield Finding("stop", f'{name} cannot be "{value}".', remedy)


def _broken_rule(parameter: Document, value: str) -> str | None:
    if parameter["Type"] == "Number":
        least = parameter["MinValue"]
        fits = re.fullmatch(r"\d+(\.\d+)?", value) and float(value) >= least
        return None if fits else f"be a number of at least {least}"
    pattern = parameter.get("AllowedPattern", ".*")
    return None if re.fullmatch(pattern, value) else f"match {pattern}"


def check_access(target: Target) -> Iterator[Finding]:
    try:
        _ = target.deployed
    except NoRegionError:
        yield Finding("stop", "No region is set.", "Set AWS_DEFAULT_REGION, or your profile's.")
    except (BotoCoreError, ClientError) as error:
        if not (isinstance(error, ClientError) and code_of(error) in _DENIED):
            remedy = "Sign in with `aws configure` or `aws sso login`, and check the network."
            yield Finding("stop", f"AWS could not be asked: {error}", remedy)


def check_bootstrap(target: Target) -> Iterator[Finding]:
    ssm = target.connection.client("ssm")
    name = target.template["Parameters"]["BootstrapVersion"]["Default"]
    try:
        version = int(ssm.get_parameter(Name=name)["Parameter"]["Value"])
    except ssm.exceptions.ParameterNotFound:
        yield Finding("stop", f"CDK is not bootstrapped in {target.region}.", _BOOTSTRAP)
        return
    if version < _LEAST_BOOTSTRAP:
        fault = f"CDK's bootstrap is at version {version}, and {_LEAST_BOOTSTRAP} is needed."
        yield Finding("stop", fault, _BOOTSTRAP)


def check_quota(target: Target) -> Iterator[Finding]:
    limits = target.connection.client("lambda").get_account_settings()["AccountLimit"]
    free, workers = limits["UnreservedConcurrentExecutions"], _workers(target)
    more = _more_reserved(target)
    # Service Quotas may refuse a request that is not above the default of 1,000.
    wanted = max(1001, limits["ConcurrentExecutions"] + max(more, 0) + workers + _UNRESERVED)
    ask = (
        f"aws service-quotas request-service-quota-increase --region {target.region} "
        f"--service-code lambda --quota-code L-B99A9384 --desired-value {wanted}"
    )
    fault = f"Lambda has room for {free} at once in {target.region}"
    if more > 0 and free - more < _UNRESERVED:
        reserving = f"VisitorLambdas would reserve {more} of them, and {_UNRESERVED} must be left"
        yield Finding("stop", f"{fault}. {reserving}.", f"Lower VisitorLambdas, or run: {ask}")
    elif free - more <= workers:
        yield Finding("stop", f"{fault}, and background work alone can take {workers}.", ask)
    elif free - more < _UNRESERVED:
        yield Finding("note", f"{fault}. Each open chat holds one, so it suits a trial.", ask)
    elif each := _limit_to_suggest(target, free):
        flood = "A flood of visitors could take all of them from the owners"
        yield Finding("note", f"{fault}. {flood}.", f"Deploy with VisitorLambdas={each}.")


def _workers(target: Target) -> int:
    sources = target.properties_of("AWS::Lambda::EventSourceMapping")
    counts = (source["ScalingConfig"]["MaximumConcurrency"] for source in sources)
    return sum(_whole(target.setting(n["Ref"])) if isinstance(n, dict) else n for n in counts)


def _more_reserved(target: Target) -> int:
    """Than the stack reserves now, which Lambda has already taken from what is free."""
    if not (public := _public_lambdas(target)):
        return 0
    before = target.previous.get("VisitorLambdas", "0")
    return public * (_whole(target.setting("VisitorLambdas")) - _whole(before))


def _limit_to_suggest(target: Target, free: int) -> int:
    """Where visitors have no limit: each public Lambda's part of half of what can be reserved."""
    if not (public := _public_lambdas(target)) or _whole(target.setting("VisitorLambdas")):
        return 0
    each = (free - _UNRESERVED) // 2 // public
    return each if each >= _FEWEST_FOR_VISITORS else 0


def _public_lambdas(target: Target) -> int:
    functions = target.properties_of("AWS::Lambda::Function")
    return sum("ReservedConcurrentExecutions" in one for one in functions)


def _whole(number: str) -> int:
    return int(float(number))


def check_left_behind(target: Target) -> Iterator[Finding]:
    if target.deployed is None and (data := left_behind(target)):
        yield Finding(
            "stop",
            f"An earlier {target.name} left its data, and a new stack would start without it.",
            f"make adopt STAGE={target.stage} "
            f"TABLE={data.table} POOL={data.pool} BUCKET={data.bucket}",
        )
