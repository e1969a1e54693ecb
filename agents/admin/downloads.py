"""Papers that are made when staff ask for them."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from ledger.admin.acts import page_of
from ledger.errors import Refused
from ledger.languages import in_english, translated


def download(request: HttpRequest, row: Model, name: str, extension: str, make: Callable[[], bytes]) -> HttpResponse:
    try:
        with in_english():
            content = make()
    except Refused as refusal:
        messages.error(request, translated(refusal))
        return redirect(page_of(row))
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.{extension}") or "attachment"
    return HttpResponse(content, content_type=f"application/{extension}", headers={"Content-Disposition": disposition})
