"""Finds the English that staff may be shown: what is marked for gettext, and the sentences that the code writes."""

import ast
import re
from collections.abc import Iterator
from itertools import count, product
from pathlib import Path
from typing import Any, NamedTuple

from django.apps import apps
from django.contrib import admin
from django.utils.translation.template import templatize

from agents import alerts
from ledger.languages import PACKAGES, PART, in_english
from ledger.phrasebook import BLANK
from recoverflow.locale import phrases

ROOT = Path(__file__).parents[2]
# Their sentences are for customers, models, programs or a terminal.
_NOT_FOR_STAFF = re.compile(
    r"migrations/|^recoverflow/(?!access|desk|api/admin|api/webhooks|operations/(warnings|health))"
    r"|^paylinks/(views|bills|history|advices)|^agents/(wording/(claude|writer)|notices|channels/slack)"
    r"|in_slack|verification|history_guard|throttle|stripe/(amounts|inbox)|x402"
    r"|^agents/(webhooks/(?!resend)|voice/(script|setup)|escalation/(hand_over|letters|paper|terms))"
)
_MARKS = {"_", "gettext", "gettext_lazy", "gettext_noop"}
_MARK_IN_TEMPLATE = re.compile(r"""\b(?:n?p?gettext|_)\((?:u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?:, )?)+""")
# Anything longer is a prompt.
_SENTENCE = re.compile(r"(?=.* )[A-Z{“].{3,300}[.?]”?")
_FAULTS = {"RuntimeError", "ValueError", "TypeError", "warning", "exception", "compile"}


class Wanted(NamedTuple):
    english: str | tuple[str, str]
    context: str | None = None


def wanted() -> Iterator[tuple[Wanted, str]]:
    """Each message, and where it is used."""
    for folder in (*PACKAGES, "templates"):
        for path in sorted((ROOT / folder).rglob("*.*")):
            name = path.relative_to(ROOT).as_posix()
            if path.suffix == ".py":
                tree = ast.parse(path.read_text("utf-8"))
                yield from ((found, name) for found in _in_code(tree, sentences=not _NOT_FOR_STAFF.search(name)))
            elif path.suffix == ".html":
                for call in _MARK_IN_TEMPLATE.findall(templatize(path.read_text("utf-8"))):
                    yield from ((found, name) for found in _in_code(ast.parse(f"{call})"), sentences=False))
    yield from ((Wanted(name), "models") for name in _model_names())
    yield from ((Wanted(text), "phrases") for text in phrases.WHOLE)
    yield Wanted(phrases.SEARCH_RESULTS), "phrases"
    yield from ((Wanted(text, PART), "phrases") for text in phrases.PARTS)
    yield from ((Wanted(kind.title, PART), "agents/alerts.py") for kind in alerts.KINDS.values())


def _model_names() -> list[str]:
    """Of the models that have a page, and of the fields that it shows."""
    admin.autodiscover()
    names: list[Any] = []
    for model in filter(admin.site.is_registered, apps.get_models()):
        if not model.__module__.startswith(PACKAGES):
            continue
        pages = admin.site.get_model_admin(model)
        for meta in (model._meta, *(inline.model._meta for inline in pages.inlines)):
            shown = {*pages.list_display, *pages.list_filter}
            whole = not hasattr(pages, "detail_template") and pages.list_display_links is not None
            names += [meta.verbose_name, meta.verbose_name_plural, meta.app_config.verbose_name]
            names += [field.verbose_name for field in meta.fields if whole or field.name in shown]
    with in_english():
        return list(map(str, names))


def _in_code(node: ast.AST, *, sentences: bool) -> Iterator[Wanted]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if marked := _marked(name, node):
            yield marked
            return
        if name == "record" and node.args:
            for action in _wordings(node.args[0]):
                halves = action.replace("_", " ").split(".")
                yield from (Wanted(half, PART) for half in halves if "{" not in half)
        sentences = sentences and name not in _FAULTS
    if sentences and isinstance(node, ast.Constant | ast.JoinedStr):
        for wording in map(_numbered, _wordings(node)):
            if _SENTENCE.fullmatch(wording) and re.search("[a-z]{2}", BLANK.sub("", wording)):
                yield Wanted(wording)
    if not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from _in_code(child, sentences=sentences)


def _marked(name: str, call: ast.Call) -> Wanted | None:
    texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
    if name in _MARKS and texts:
        return Wanted(texts[0])
    match name.removesuffix("_lazy"), texts:
        case "ngettext", [one, many, *_]:
            return Wanted((one, many))
        case "pgettext", [context, text]:
            return Wanted(text, context)
    return None


def _wordings(node: ast.expr) -> list[str]:
    """Every way that a string can come out, with `{}` for what is filled in."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=values):
            return ["".join(pieces) for pieces in product(*map(_wordings, values))]
        case ast.FormattedValue(value=ast.IfExp(body=one, orelse=other)):
            return _wordings(one) + _wordings(other)
    return ["{}"]


def _numbered(wording: str) -> str:
    # A blank before a new sentence is an earlier sentence, which the phrasebook reads by itself.
    wording, numbers = re.sub(r"^\{\} (?=\{\} is|[A-Z][a-z ])", "", wording), count()
    # Nothing tells where the first of two neighbouring blanks ends, so they are one.
    return re.sub(r"\{[a-z_]*\}(?: \{\})*", lambda _: f"{{{next(numbers)}}}", wording)
