"""The Cognito user pool, and how the API checks its tokens."""

from aws_cdk import CfnCondition, Fn, IResolvable, RemovalPolicy, Stack
from aws_cdk import aws_cognito as cognito
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

# Lets an owner's access token set up their second factor, which the hosted pages do not offer.
_OWN_USER = cognito.OAuthScope.COGNITO_ADMIN
# Sent only with no MailSender. It cannot hold the app's address, which depends on the pool.
_INVITATION = cognito.UserInvitationConfig(
    email_subject="Your invitation to Shingle",
    email_body="You are invited to Shingle. Within 7 days, sign in as {username} with this "
    "temporary password: {####}",
)


class SignIn(Construct):
    def __init__(self, scope: Construct, emulator_url: str | None) -> None:
        super().__init__(scope, "SignIn")
        self.pool = cognito.UserPool(
            self,
            "Owners",
            self_sign_up_enabled=True,
            user_invitation=_INVITATION,
            sign_in_aliases=cognito.SignInAliases(email=True),
            sign_in_case_sensitive=False,
            password_policy=cognito.PasswordPolicy(
                min_length=12,
                require_digits=True,
                require_lowercase=True,
                require_uppercase=True,
                require_symbols=True,
            ),
            mfa=cognito.Mfa.OPTIONAL,
            mfa_second_factor=cognito.MfaSecondFactor(otp=True, sms=False),
            keep_original=cognito.KeepOriginalAttrs(email=True),
            account_recovery=cognito.AccountRecovery.EMAIL_ONLY,
            deletion_protection=True,
            removal_policy=RemovalPolicy.RETAIN,
        )
        self._emulator_url = emulator_url

    def mail_from(self, configuration: IResolvable) -> None:
        pool = self.pool.node.default_child
        assert isinstance(pool, cognito.CfnUserPool)
        pool.email_configuration = configuration

    def admit(self, sign_up: str) -> None:
        """Unless sign-up is open, only an operator's invitation makes a user."""
        is_open = CfnCondition(self, "IsOpen", expression=Fn.condition_equals(sign_up, "open"))
        pool = self.node.find_child("Owners").node.default_child
        assert isinstance(pool, cognito.CfnUserPool)
        pool.add_property_override(
            "AdminCreateUserConfig.AllowAdminCreateUserOnly",
            Fn.condition_if(is_open.logical_id, False, True),
        )

    def let_operate(self, function: lambda_.Function) -> None:
        actions = ("GetUser", "CreateUser", "SetUserPassword", "SetUserMFAPreference", "DeleteUser")
        self.pool.grant(function, *(f"cognito-idp:Admin{action}" for action in actions))
        function.add_environment("SHINGLE_USER_POOL_ID", self.pool.user_pool_id)

    def return_to(self, app_url: str, domain_prefix: str) -> None:
        """Add the hosted pages, and the client that they send back to the browser app."""
        domain = self.pool.add_domain(
            "Pages", cognito_domain=cognito.CognitoDomainOptions(domain_prefix=domain_prefix)
        )
        self.client = self.pool.add_client(
            "Client",
            auth_flows=cognito.AuthFlow(user_srp=True, user_password=True),
            o_auth=cognito.OAuthSettings(
                flows=cognito.OAuthFlows(authorization_code_grant=True),
                scopes=[cognito.OAuthScope.OPENID, cognito.OAuthScope.EMAIL, _OWN_USER],
                callback_urls=[app_url],
                logout_urls=[app_url],
            ),
            prevent_user_existence_errors=True,
        )
        cognito_url = f"https://cognito-idp.{Stack.of(self).region}.amazonaws.com"
        keys_host = self._emulator_url or cognito_url
        pool_id = self.pool.user_pool_id
        self.environment = {
            "SHINGLE_TOKEN_ISSUER": f"{cognito_url}/{pool_id}",
            "SHINGLE_TOKEN_AUDIENCE": self.client.user_pool_client_id,
            "SHINGLE_TOKEN_KEYS_URL": f"{keys_host}/{pool_id}/.well-known/jwks.json",
            "SHINGLE_COGNITO_URL": f"{cognito_url}/",
            "SHINGLE_SIGN_IN_URL": domain.base_url(),
        }
