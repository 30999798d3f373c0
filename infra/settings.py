"""What an operator can set. Each is a parameter of the stack."""

from aws_cdk import CfnParameter, Stack

from shared.core.config import CLAUDE_URL, OPERATOR_CONTACT, REGION, WORKSPACE, Limits

_LIMITS = Limits()
_ADDRESS = r"|[^@\s]+@[^@\s]+"
_DOLLARS = r"\d+(\.\d+)?"
_HOST = r"[a-z0-9-]+(\.[a-z0-9-]+)+"
_WHOLE = r"[1-9]\d*"
# Each one's default, the pattern that it must fit, and what it is.
TEXTS = {
    "Engine": ("guided", "guided|claude", "claude needs ClaudeWorkspace, or a key in its secret."),
    "ClaudeWorkspace": ("", f"|{WORKSPACE}", "Of Claude Platform on AWS. Needs no key."),
    "ClaudeRegion": ("", f"|{REGION}", "The workspace's, if not the stack's."),
    "ModelUrl": (CLAUDE_URL, r"https?://\S+", "The Messages API."),
    "FastModel": ("", r"\S*", "In place of the model for summaries."),
    "MainModel": ("", r"\S*", "In place of the model for chat, searches and reading."),
    "StrongModel": ("", r"\S*", "In place of the model for packages and reading again."),
    "RequestsAMinute": (str(_LIMITS.requests_a_minute), _WHOLE, "Each owner's limit on Claude."),
    "DailySpendCap": (str(_LIMITS.daily_spend_cap), _DOLLARS, "Each owner's, in US dollars."),
    "TotalSpendCap": (str(_LIMITS.total_spend_cap), _DOLLARS, "A day, across all owners."),
    "OpenSearch": ("true", "true|false", "false keeps searches to the listed domains."),
    "MailSender": ("", _ADDRESS, "Verified in SES. Empty sends no mail."),
    "MailDomain": ("", f"|{_HOST}", "Verified in SES, if the address is not."),
    "MailRegion": ("", f"|{REGION}", "Where SES verified the sender, if not in the stack's."),
    "Domain": (
        "",
        f"|{_HOST}(,{_HOST})*",
        "Like example.com. Any after a comma lead to the first.",
    ),
    "Certificate": (
        "",
        r"|arn:aws:acm:us-east-1:\d{12}:certificate/[\w-]+",
        "The ARN of the domain's, which must be in us-east-1.",
    ),
    "Firewall": ("false", "true|false", "true limits each address's requests with AWS WAF."),
    "AllowedOrigins": (
        "",
        r"|https?://[^\s/,]+(,https?://[^\s/,]+)*",
        "Other sites that may call the API.",
    ),
    "SignUp": ("open", "open|invited|closed", "Who may become an owner."),
    "OperatorContact": (
        "",
        f"|{OPERATOR_CONTACT}",
        "An email or https address, where a suspended owner can appeal.",
    ),
    "AlarmAddress": ("", _ADDRESS, "Where alarms are mailed."),
    "RestoredTable": (
        "",
        r"[\w.-]*",
        "A table restored from a backup, to use in place of the stack's.",
    ),
}
# Each one's default, its least, and what it is.
NUMBERS = {
    "ResearchWorkers": (8, 2, "The most searches at once, across all owners."),
    "RequestsASecond": (200, 1, "The API's throttle, across all owners."),
    "VisitorRequestsASecond": (50, 1, "The throttle of each route that needs no sign-in."),
    "VisitorLambdas": (0, 0, "The most of each public Lambda at once. 0 sets no limit."),
    "FirewallRequestsAMinute": (600, 10, "From one address, when Firewall is true."),
    "DailySpendAlarm": (100, 1, "US dollars a day on Claude, across all owners."),
}
_FOR_EVERY_FUNCTION = {
    "Engine": "ENGINE",
    "ModelUrl": "MODEL_URL",
    "FastModel": "FAST_MODEL",
    "MainModel": "MAIN_MODEL",
    "StrongModel": "STRONG_MODEL",
    "RequestsAMinute": "REQUESTS_A_MINUTE",
    "DailySpendCap": "DAILY_SPEND_CAP",
    "TotalSpendCap": "TOTAL_SPEND_CAP",
    "SignUp": "SIGN_UP",
    "OperatorContact": "OPERATOR_CONTACT",
    "OpenSearch": "OPEN_SEARCH",
}


class Settings:
    def __init__(self, stack: Stack, is_on_aws: bool) -> None:
        self._is_on_aws = is_on_aws
        self._parameters = {
            name: CfnParameter(stack, name, default=default, allowed_pattern=fit, description=about)
            for name, (default, fit, about) in TEXTS.items()
        } | {
            name: CfnParameter(
                stack, name, type="Number", default=default, min_value=least, description=about
            )
            for name, (default, least, about) in NUMBERS.items()
        }

    def text(self, name: str) -> str:
        return self._parameters[name].value_as_string

    def number(self, name: str) -> float:
        # The emulator passes a parameter on as text, and its queues then stop.
        return self._parameters[name].value_as_number if self._is_on_aws else NUMBERS[name][0]

    @property
    def environment(self) -> dict[str, str]:
        return {
            f"SHINGLE_{variable}": self.text(name) for name, variable in _FOR_EVERY_FUNCTION.items()
        }
