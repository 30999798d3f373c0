"""From bytes to a checked document, with errors that name the field and the fix."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import JsonValue, ValidationError
from pydantic.alias_generators import to_camel

from shared.core.errors import Invalid, Malformed, TooLarge
from shared.core.model import Model

SIZE_LIMIT = 256 * 1024
DEPTH_LIMIT = 20
_PROBLEMS_SHOWN = 10

M = TypeVar("M", bound=Model)

_NOT_AN_OBJECT = "must be an object with named fields"
_A_LIST = "must be a list"
_A_WHOLE_NUMBER = "must be a whole number, like 12"
_A_NUMBER = "must be a number, like 12 or 2.5"
_A_TIME = "must be a time of day, like 09:30"
_A_DATE = "must be a date, like 2027-03-14"
_A_MOMENT = "must be a date and a time, like 2027-03-14T09:30:00Z"
# By the first word of pydantic's name for the error, where _FIXES has no entry for it.
_FIXES_BY_KIND = {
    **dict.fromkeys(("tuple", "list", "set", "frozen", "iterable"), _A_LIST),
    **dict.fromkeys(("dict", "mapping", "model", "dataclass"), _NOT_AN_OBJECT),
    **dict.fromkeys(("float", "decimal", "fraction", "finite"), _A_NUMBER),
    **dict.fromkeys(("datetime", "timezone"), _A_MOMENT),
    "int": _A_WHOLE_NUMBER,
    "bool": "must be true or false",
    "date": _A_DATE,
    "time": _A_TIME,
}
_OTHERWISE = "is not something that Shingle can use here; check it"
_FIXES = {
    "missing": "is required; add it",
    "string_type": "must be text; put it in quotes",
    "string_unicode": "must be valid Unicode text",
    "string_too_short": "must not be empty",
    "string_too_long": "must be at most {max_length:,} characters; shorten it",
    "too_long": "must have at most {max_length:,} entries; remove some",
    "too_short": "must have at least {min_length:,} entry",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be below {lt}",
    "less_than_equal": "must be at most {le}",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
    "ambiguous_amount": "{question}",
    "union_tag_invalid": "must have a type among {expected_tags}",
    "union_tag_not_found": "must have a type; send a chip's or a form's action as it came",
}
_OF_PYDANTIC = re.compile(r"[\w-]*\[.*\]|constrained-\w+|str|int|float|bool|decimal")


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise TooLarge(
            "too_large", f"This is over the limit of {SIZE_LIMIT // 1024} KB. Send less."
        )


def read_json(source: bytes | str) -> object:
    try:
        # NaN and 1e400 come through as they are, so that their field can refuse them by name.
        document = json.loads(
            source, parse_float=_decimal, parse_int=_integer, parse_constant=Decimal
        )
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Malformed("malformed_json", f"This is not valid JSON. {error}.") from None
    return _within_depth(document)


def read_toml(text: str) -> object:
    import tomllib  # every Lambda loads this module, and only the command line reads TOML

    try:
        document = tomllib.loads(text, parse_float=_decimal)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Malformed(
            "malformed_toml",
            f'This is not valid TOML. {error}. Each answer is written name = "value", '
            "with plain straight quotes around any text.",
        ) from None
    return _within_depth(document)


def parse(kind: type[M], document: object) -> M:
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        raise explain(error.errors()) from None


@contextmanager
def within(path: str) -> Iterator[None]:
    """For one part of a request: a refusal then names its fields by their whole paths."""
    try:
        yield
    except Invalid as error:
        found = error.facts.get("errors")
        if isinstance(found, list):
            for problem in found:
                assert isinstance(problem, dict)
                problem["field"] = f"{path}.{problem['field']}"
        if re.match(r"[a-z][\w.\[\]]*: ", error.detail):
            error.detail = f"{path}.{error.detail}"
        raise


def explain(errors: Sequence[Mapping[str, Any]]) -> Invalid:
    """Pydantic's findings as one error that an owner can act on."""
    shown = [(_field(error["loc"]), _fix(error)) for error in errors[:_PROBLEMS_SHOWN]]
    detail = " ".join(f"{field or 'The request'}: {fix}" for field, fix in shown)
    problems: list[JsonValue] = [{"field": field, "detail": fix} for field, fix in shown]
    if all(error["type"] == "ambiguous_amount" for error in errors):
        return Invalid("ambiguous_amount", detail, question=shown[0][1], errors=problems)
    return Invalid("invalid_input", detail, errors=problems)


def _field(location: Sequence[str | int]) -> str:
    """Without the names that pydantic gives to a union's members, and to a key."""
    own = (step for step in location if isinstance(step, int) or not _OF_PYDANTIC.fullmatch(step))
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in own)
    return "".join(steps).removeprefix(".")


def _fix(error: Mapping[str, Any]) -> str:
    if error["type"] == "extra_forbidden":
        name = str(error["loc"][-1])[:60]
        close = get_close_matches(name, set(_field_names(Model)) - {name}, n=1, cutoff=0.75)
        return "is not a field here; " + (f"did you mean {close[0]}?" if close else "remove it.")
    # Never error["msg"], which is pydantic's own, and written for programmers.
    template = _FIXES.get(error["type"]) or _FIXES_BY_KIND.get(error["type"].partition("_")[0])
    fix = (template or _OTHERWISE).format(**error.get("ctx", {}))
    return fix if fix.endswith((".", "?")) else f"{fix}."


def _field_names(kind: type[Model]) -> Iterator[str]:
    yield from map(to_camel, kind.model_fields)
    for subclass in kind.__subclasses__():
        yield from _field_names(subclass)


def _decimal(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:  # an exponent too large even for Decimal
        return Decimal("NaN")


def _integer(text: str) -> int | Decimal:
    # Python refuses to make an int of thousands of digits.
    return int(text) if len(text) < 100 else Decimal(text)


def _within_depth(document: object) -> object:
    level = [document]
    for _ in range(DEPTH_LIMIT):
        level = [child for node in level for child in _children(node)]
    if any(isinstance(node, dict | list) for node in level):
        raise _too_deep()
    return document


def _children(node: object) -> list[object]:
    if isinstance(node, dict):
        return list(node.values())
    return node if isinstance(node, list) else []


def _too_deep() -> Invalid:
    return Invalid(
        "too_deep", f"This is nested over the limit of {DEPTH_LIMIT} levels. Flatten it."
    )
