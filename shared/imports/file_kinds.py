"""What kind of file some bytes are. Its name is not trusted to say."""

import re
from io import BytesIO
from typing import Literal
from zipfile import BadZipFile, ZipFile

from shared.core.errors import Invalid, TooLarge
from shared.reading.lists.items import empty

Kind = Literal["text", "workbook", "pdf", "picture"]
MOST_UNPACKED = 48 * 2**20  # a year of sales, 20,000 rows of 50 cells, is about 35 MB
MOST_PAGES = 30
WITHOUT_A_MODEL = (
    "a spreadsheet (CSV, TSV or XLSX) or lines of text, like “Deep clean, £140, 4 hours”"
)
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP", re.DOTALL)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(
    r'\s*+(?:<(?:!doctype|\?xml|html|table|svg)|\{\\rtf|\[?\s*\{\s*")', re.IGNORECASE
)


def kind_of(content: bytes) -> Kind:
    if content.startswith(b"PK\x03\x04"):
        _check_workbook(content)
        return "workbook"
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise protected()
        raise wrong_kind("an older Office file", "Save it as .xlsx or .csv.")
    if content.startswith(b"%PDF-"):
        return "pdf"
    return "picture" if _PICTURE.match(content) or _is_heic(content) else "text"


def text_of(content: bytes) -> str:
    from bs4 import UnicodeDammit  # only an upload should wait for it to load

    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    text = text.rstrip("\x1a")  # DOS ends a file with it
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        what = "not plain text, since it holds control characters"
        raise wrong_kind(what, f"Send {WITHOUT_A_MODEL}.")
    if _MARKUP.match(text):
        fix = "Copy the prices out of it, and paste them."
        raise wrong_kind("a web page, rich text or code", fix)
    return text


def check_pdf(content: bytes) -> None:
    from pypdf import PdfReader  # only a PDF should wait for it to load

    try:
        reader = PdfReader(BytesIO(content))
        pages = None if reader.is_encrypted else len(reader.pages)
    except Exception:  # on a damaged file pypdf raises all manner of things
        raise damaged("PDF") from None
    if pages is None:
        raise protected()
    if not pages:
        raise empty()
    if pages > MOST_PAGES:
        detail = f"This PDF is over the limit of {MOST_PAGES} pages. Send fewer."
        raise TooLarge("too_large", detail)


def check_picture(content: bytes) -> None:
    if _is_heic(content):
        raise wrong_kind("a HEIC photo or a video", "Save it as a JPEG.")


def damaged(what: str) -> Invalid:
    detail = f"This {what} is damaged. Open it, save it again, and send that."
    return Invalid("damaged_file", detail)


def protected() -> Invalid:
    detail = "This file is password-protected. Save a copy without one."
    return Invalid("password_protected", detail)


def wrong_kind(what: str, fix: str) -> Invalid:
    return Invalid("wrong_kind", f"This is the wrong kind of file: it is {what}. {fix}")


def _is_heic(content: bytes) -> bool:
    return content[4:8] == b"ftyp"


def _check_workbook(content: bytes) -> None:
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = archive.infolist()
    except (BadZipFile, ValueError, NotImplementedError):
        raise damaged("workbook") from None
    if any(member.flag_bits & 1 for member in members):
        raise protected()
    # zipfile reads no more of a member than it declares.
    if sum(member.file_size for member in members) > MOST_UNPACKED:
        limit = f"{MOST_UNPACKED // 2**20} MB unpacked"
        detail = f"This workbook is over the limit of {limit}. Send only the prices."
        raise TooLarge("too_large", detail)
    if not any(member.filename == "xl/workbook.xml" for member in members):
        what = "a document or an archive, and not an Excel workbook"
        raise wrong_kind(what, "Save it as .xlsx or .csv.")
