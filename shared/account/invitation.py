"""Inviting an owner. Shingle writes the mail, because the user pool cannot know its address."""

from secrets import token_hex

from shared.aws.mail import Letter, Mailer
from shared.aws.users import User, Users


def invite(users: Users, mailer: Mailer, email: str, root_url: str) -> User:
    """Sent again, it replaces a password that was never used."""
    password = f"Shingle-1-{token_hex(10)}"  # its start has each kind that the pool asks for
    invited = users.invite(email, password)
    text = (
        f"You are invited to Shingle: {root_url}/\n\n"
        f"Within 7 days, sign in there as {email} with this temporary password:\n\n{password}\n\n"
        "You will then choose your own.\n"
    )
    mailer.send(Letter(email, "Your invitation to Shingle", text))
    return invited
