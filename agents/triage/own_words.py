"""What the sender wrote, without quoted history and footers.

Text below a quotation, between its lines or after a signature is kept: a postscript can hold a halt.
"""

import re

from agents.checks.phrases import either, fragments, opening

_QUOTED = re.compile(r"\s*[>＞]")
_ATTRIBUTION = re.compile(
    r"""^[ \t]*(?:
        (?:On|El|Le|Am)\s(?=[^\n]{0,60}\d)[^\n]{1,200}?(?:\n[^\n]{0,120}?)??\b(?:wrote|escribi[oó]|a\sécrit|schrieb[^\n:]{0,80})
        | [^\n]{0,200}(?:寫道|写道)
        | [^\n]{0,100}<[^\s>]{3,100}>\swrote
    )[ ]?[:：]""",
    re.MULTILINE | re.VERBOSE,
)
_FROM = either("from | de | von | 寄件者 | 寄件人 | 发件人 | 發件人")
_NEXT_HEADER = either(
    r"""
    sent | date | to | subject | enviado(?: el)? | fecha | para | asunto | 寄件日期 | 发送时间 | 日期 | 收件[者人]
    主[旨题]
    """
)
_HISTORY_TITLE = either("(?:original|forwarded) message | mensaje (?:original|reenviado) | 原始[郵邮]件")
_EARLIER_MESSAGE = re.compile(
    rf"""^[ \t]*(?:
        -{{2,40}}\s?{_HISTORY_TITLE} | begin\sforwarded\smessage
        | \*?{_FROM}\s?[:：][^\n]{{1,200}}\n[ \t]*\*?{_NEXT_HEADER}\s?[:：]
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_FORWARDED = fragments(r"(?:--|begin) ?forwarded message")
_MESSAGE = either("e-?mail | message | communication | transmission")
_FOOTER = fragments(
    rf"""
    \b(?:confidentiality|disclaimer|privileged)(?: (?:notice|note|statement|and confidential))? ?:
    \b(?:this|the) (?:\w+ )?{_MESSAGE}[^.!?]{{0,80}}\b(?:is|are|may|contains?)\b[^.!?]{{0,60}}\b(?:confidential|\
        privileged?|intended (?:only|solely|for the (?:\w+ )?(?:use|recipient|addressee)))
    \b(?:information|contents?) (?:\w+ )?(?:in|of) this {_MESSAGE}[^.!?]{{0,120}}\b(?:confidential|privileg|intended)
    \bnot the (?:intended|named) (?:recipient|addressee)
    \breceived (?:this|it) (?:{_MESSAGE} )?(?:in error|by mistake)(?=, (?:please )?(?:notify|delete|contact))
    \bmay (?:be|contain) [^.!?]{{0,60}}privilege | \bnothing in this {_MESSAGE}
    \b(?:does not|not intended to) (?:constitute|create) (?:legal|an? (?:attorney|binding|offer))
    (?:^|(?<=[.|] ))to (?:unsubscribe|opt[- ]out|stop receiving|be removed)
    \b(?:click|tap) (?:here|below) to (?:unsubscribe|opt) | \byou are receiving this
    \bunsubscribe (?:here|at any time|link) | \| ?unsubscribe | \bunsubscribe ?[|<]
    \bif you (?:no longer|do not|don't) (?:wish|want) to receive | \bsent from my \w+\W*$ | \bget outlook for
    \bconsider the environment | \bscanned (?:for viruses|by)
    \b(?:caution|warning|external)\W{{1,3}}this {_MESSAGE} (?:originated|came)
    \b(?:we|\w+ (?:llc|inc)) will never (?:change|ask|notify|e-?mail)
    \bbeware of (?:\w+ )?(?:fraud|cybercrime|phishing) | \b(?:wire )?fraud (?:warning|alert|notice) ?:
    \baviso (?:legal|de confidencialidad) | \beste (?:mensaje|correo)[^.!?]{{0,100}}confidencial | \bpara darse de baja
    [本此](?:[電电]子)?(?:[郵邮]件|信件)[^。]{{0,40}}(?:[機机]密|保密)
    """
)
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])(?=\s)|(?<=。)|(?=\n[A-Z])")
_SENDER_SPEAKS = opening(r"i | we | my | our | p\.?s")
# No footer is written in the first person singular, or takes itself back.
_NOT_BOILERPLATE = re.compile(r"\bI\b|\b[Bb]ut (?:we|i|our|my)\b")
_RULE = re.compile(r"\s*[-_=*]{2,}\s*")


def own_words(text: str) -> str:
    lines = _without_history(text.replace("\r\n", "\n").replace("\r", "\n")).split("\n")
    unquoted = "\n".join("" if _QUOTED.match(line) or _RULE.fullmatch(line) else line.rstrip() for line in lines)
    return "\n\n".join(filter(None, map(_without_footer, re.split(r"\n{2,}", unquoted))))


def forwarded_words(text: str) -> str:
    """What the sender passed on from someone else, such as a court's notice."""
    heading = _FORWARDED.search(text)
    return text[heading.end() :] if heading else ""


def _without_history(text: str) -> str:
    """Where a mail program does not mark the quoted lines, everything below its heading is history."""
    if earlier := _EARLIER_MESSAGE.search(text):
        text = text[: earlier.start()]
    for heading in _ATTRIBUTION.finditer(text):
        if not _QUOTED.match(text, heading.end()):
            text = text[: heading.start()]
            break
    return _ATTRIBUTION.sub("", text)


def _without_footer(paragraph: str) -> str:
    """A footer runs from the sentence that gives it away until the paragraph ends or the sender speaks again."""
    kept, in_footer = [], False
    for sentence in _SENTENCE_BREAK.split(paragraph):
        in_footer = bool(_FOOTER.search(sentence.strip())) or (in_footer and not _SENDER_SPEAKS.search(sentence))
        if not in_footer or _NOT_BOILERPLATE.search(sentence):
            kept.append(sentence)
    return "".join(kept).strip()
