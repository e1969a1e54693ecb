"""Fetches a received mail from Resend, whose webhook carries only the envelope."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, urlsplit

import requests
from django.conf import settings
from lxml import etree, html

from agents.channels.mail import TIMEOUT_SECONDS, configure_resend
from paylinks.documents import MEGABYTE, Upload

MAX_ATTACHMENTS = 10
MAX_ATTACHMENT_BYTES = 10 * MEGABYTE
_MAX_HTML = 2_000_000
_BLOCKS = ("p", "div", "br", "tr", "li", "h1", "h2", "h3", "h4", "table", "blockquote", "hr")


class NotFetched(Exception):
    pass


@dataclass
class Received:
    text: str
    headers: dict[str, str]
    attachments: list[Upload] = field(default_factory=list)
    # Attachments that were not stored. Resend keeps its own copy.
    left_behind: list[str] = field(default_factory=list)


def fetch(email_id: str) -> Received:
    import resend
    from resend.exceptions import NoContentError, ResendError

    configure_resend()
    email_id = quote(email_id, safe="")
    try:
        mail = resend.Emails.Receiving.get(email_id, {"html_format": "cid"})
        headers = {str(name): str(value) for name, value in (mail.get("headers") or {}).items()}
        received = Received((mail["text"] or "").strip() or text_of(mail.get("html") or ""), headers)
    except ResendError as error:
        raise NotFetched(f"Resend: {error.message}"[:300]) from None
    except (NoContentError, KeyError, TypeError, AttributeError, etree.LxmlError):
        raise NotFetched("Resend's answer could not be read.") from None
    # The words matter more than the files: trouble with those must not keep a plea from being read.
    try:
        files = (
            resend.Emails.Receiving.Attachments.list(email_id, {"limit": 100})["data"]
            if mail.get("attachments")
            else []
        )
        # A signature's logos come last, so that they never crowd out a remittance advice.
        for file in sorted(files, key=lambda file: file.get("content_disposition") == "inline"):
            name = file.get("filename") or "attachment"
            if len(received.attachments) < MAX_ATTACHMENTS and (content := _download(file["download_url"])) is not None:
                received.attachments.append(Upload(name, content))
            else:
                received.left_behind.append(name)
    except (ResendError, NoContentError, KeyError, TypeError, AttributeError):
        received.left_behind.append("its attachments")
    return received


def text_of(markup: str) -> str:
    """The words of an HTML mail, with quoted history marked as plain-text mail marks it."""
    source = f"<html><body>{markup[:_MAX_HTML]}</body></html>".encode(errors="replace")
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    page = html.document_fromstring(source, parser=parser)
    etree.strip_elements(page, "script", "style", "title", with_tail=False)
    pieces, quotes = [], 0
    # The tree is only read, since lxml refuses to store the control characters that it has just parsed.
    for event, element in etree.iterwalk(page, events=("start", "end")):
        opens = event == "start"
        if element.tag == "blockquote":
            quotes += 1 if opens else -1
        if element.tag in _BLOCKS and (opens or element.tag != "br"):
            pieces.append("\n> " if quotes else "\n")
        elif element.tag in ("td", "th") and not opens:
            pieces.append(" ")
        pieces.append(re.sub(r"\s+", " ", (element.text if opens else element.tail) or ""))
    lines = (line.strip() for line in "".join(pieces).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _download(url: str) -> bytes | None:
    if urlsplit(url).scheme != urlsplit(settings.RESEND_API_URL).scheme:
        return None
    content = b""
    try:
        with requests.get(url, timeout=TIMEOUT_SECONDS, stream=True) as response:
            response.raise_for_status()
            for piece in response.iter_content(MEGABYTE):
                if len(content := content + piece) > MAX_ATTACHMENT_BYTES:
                    return None
    except requests.RequestException:
        return None
    return content
