"""Whose law governs a contract, and whether its disputes go to arbitration."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agents.preflight.reading.contracts.clauses import Candidate, Sentence
from agents.preflight.reading.places import REGIONS, place_named, place_pattern, places_in
from agents.preflight.reading.records import Found

_GOVERNS = re.compile(
    r"\bgovern(?:s|ed|ing)?\b|constru(?:ed|ction)|interpret|(?:applicable|choice of|controlling|proper) law\b ?[.:]"
    r"|\b(?:determined|enforced|decided|resolved|controlled|adjudicated|made) (?:\w+ )?(?:under|by"
    r"|in accordance|according|pursuant)"
    r"|subject to (?:the )?(?:laws?\b|\w+ law\b)|\blaws?\b.{0,80}\b(?:shall|will) (?:apply|control)"
    r"|\bapply the (?:\w+ )?laws?",
    re.I,
)
_NOT_CHOSEN = re.compile(
    r"(?:organi[sz]ed|incorporated|existing|formed|established|registered|standing|chartered|licensed|created"
    r"|constituted|corporation|company|compl(?:y|iance))(?: \w+){0,2} (?:under|with|pursuant to|of)(?: \w+){0,5} $"
    r"|\bexcluding (?:the )?$",
    re.I,
)
_POLITY = (
    r"(?:the )?(?:(?:state|commonwealth|province|(?:federal )?republic|kingdom|canton|territory) (?:of )?(?:the )?)??"
)
_FEDERATIONS = frozenset({"United States", "Canada", "Australia", "United Kingdom", "China"})
_ADJECTIVES = {
    "english": "England", "scottish": "Scotland", "swiss": "Switzerland", "german": "Germany", "french": "France",
    "dutch": "Netherlands", "japanese": "Japan", "israeli": "Israel", "swedish": "Sweden", "irish": "Ireland",
    "italian": "Italy", "spanish": "Spain", "belgian": "Belgium", "danish": "Denmark", "austrian": "Austria",
    "korean": "South Korea", "taiwanese": "Taiwan", "chinese": "China", "indian": "India", "norwegian": "Norway",
    "finnish": "Finland",
}  # fmt: skip

_ARBITRATES = re.compile(
    r"\b(?:settled?|resolved?|determined|decided|submit(?:ted)?|refer(?:red)?|adjudicated|subject|finally|proceed|heard)\b"
    r"[^.]{0,140}?\b(?:by|to|through|in|via|under|before|with) (?:[\w,-]+ ){0,6}?arbitra(?:tion|tors?|l)\b"
    r"|\b(?:binding|mandatory|compulsory) arbitration|\b(?:shall|will|must|to) (?:be )?arbitrated?\b"
    r"|\b(?:demand|initiate|commence|request|elect|invoke) (?:\w+ )?arbitration"
    r"|\barbitration (?:\w+ ){0,2}(?:shall|will) (?:be (?:held|conducted|administered|final)|take place)",
    re.I,
)
_PLAINLY_ARBITRATES = re.compile(
    r"\b(?:settled|resolved|decided|determined|submitted|referred) (?:\w+ly )?(?:by|through|to) "
    r"(?:(?:final|and|binding|confidential) )*arbitration\b(?!,? or)|\bbinding arbitration",
    re.I,
)
_REFUSES = re.compile(
    r"\b(?:shall|will|may|is|are) (?:not|never) (?:be )?(?:subject|submitted|required|referred|resolved|settled)\b"
    r"[^.,]{0,30}arbitrat|\bwaives? (?:\w+ )?rights? to (?:\w+ )?arbitrat"
    r"|^\W*nothing [^.,]{0,50}\brequires? (?:\w+ )?arbitrat",
    re.I,
)
_NOT_BOUND = re.compile(r"non-? ?binding arbitrat|\bmay (?:mutually )?agree to [^.]{0,60}arbitrat", re.I)
_IN_PASSING = re.compile(
    r"\b(?:no|any|pending|threatened) (?:\w+,? (?:or )?){1,6}arbitration(?:,| or| proceeding| pending)"
    r"|\b(?:courts?|governmental|litigation|suit|judgment)\b[^.]{0,50}(?:\bor|,) (?:\w+ ){0,2}arbitra"
    r"|arbitra\w+(?: \w+)?(?:,| or) (?:\w+ )?(?:court|litigation|judicial|government)|waive[^.]{0,30}arbitrat",
    re.I,
)
_AAA = re.compile(
    r"(?i:American Arbitration Associat|International Cent(?:re|er) for Dispute Resolution)|\bAAA\b|\bICDR\b"
)
_SEAT = re.compile(
    r"(?i:\b(?:seat|place|venue|location|site|situs) (?:of|for) (?:the |any |such "
    r"|all )*arbitration[^.]{0,30}? (?:be|is)"
    r"(?: in| at)?|\b(?:held|conducted|take place|occur|seated|sitting|located"
    r"|arbitration|arbitrated|arbitrators?|association)"
    r"(?: exclusively| only)? in) (?i:the (?:city|state|county) of |the )?"
    r"(?P<seat>[A-Z][\w.'-]*(?:,? [A-Z][\w.'-]*){0,5})"
)
_CLAUSE_SENTENCES = 10


class Arbitration(NamedTuple):
    agreed: Found[bool] | None
    names_aaa: Found[bool] | None = None
    seat: Found[str] | None = None


def governing_laws(sentences: list[Sentence]) -> Iterator[Candidate[str]]:
    place = place_pattern()
    named = re.compile(
        rf"\blaws?,? (?:and (?:\w+ ){{1,2}}|\([^()]{{0,160}}\) |[^.]{{0,90}}?, )?(?:of|in|(?:in force"
        rf"|in effect|applicable|prevailing) in) "
        rf"{_POLITY}(?P<place>{place})(?P<more>(?: of America)?(?:,? and(?: of)?|,| \(| ?/) ?"
        rf"(?:the laws of )?{_POLITY}{place})?"
        rf"|(?:governed by|in accordance with|governing law:) (?:the )?(?:state|commonwealth) of (?P<bare>{place})"
        rf"|(?P<ahead>{place}|\b(?:{'|'.join(_ADJECTIVES)})\b) (?:state |substantive |internal )?laws?\b",
        re.I,
    )
    for before, sentence in zip([None, *sentences], sentences, strict=False):
        text = sentence.text
        headed = before and re.search(r"(?:governing|applicable|choice of) law\W*$", before.text[-40:], re.I)
        if not (_GOVERNS.search(text) or headed):
            continue
        places: dict[str, int] = {}
        for match in named.finditer(text):
            if not _NOT_CHOSEN.search(text[max(match.start() - 80, 0) : match.start()]):
                written = match["place"] or match["bare"] or match["ahead"]
                for name in (_ADJECTIVES.get(written.lower()) or place_named(written), *places_in(match["more"] or "")):
                    places.setdefault(name, match.start())
        # "The laws of the United States and the State of Florida" chooses Florida.
        chosen = [name for name in places if name not in _FEDERATIONS or not REGIONS & places.keys()]
        whole = headed or re.search(
            r"\b(?:this|the) (?:\w+ )?(?:agreement|contract|amendment)|\bhereof|these terms", text, re.I
        )
        strength = 1 + bool(whole) + bool(re.search(r"govern|construed", text, re.I))
        for name in chosen:
            if name != "United States":
                yield Candidate(name, sentence, places[name], strength)
            elif whole and not re.search(r"export|patent|copyright|bankruptcy", text, re.I):
                yield Candidate(name, sentence, places[name])


def read_arbitration(sentences: list[Sentence], *, is_whole: bool) -> Arbitration:
    """There is "no clause" only in a contract that was read whole and mentions arbitration at most in passing."""
    mentions = [index for index, each in enumerate(sentences) if "arbitra" in each.text.lower()]
    clauses = [index for index in mentions if _agrees_to_arbitrate(sentences[index].text)]
    if not clauses:
        doubtful = any(_may_be_a_clause(sentences[index].text) for index in mentions)
        is_clear = is_whole and not doubtful and len(mentions) < _CLAUSE_SENTENCES
        return Arbitration(Found(False, "", None) if is_clear else None)
    general = [index for index in clauses if re.search(r"dispute|controvers|claim", sentences[index].text, re.I)]
    first = (general or clauses)[0]
    agreed = sentences[first].found(True, sentences[first].text.lower().find("arbitra"))
    clause = [sentences[index] for index in mentions if first - 2 <= index <= first + 3 * _CLAUSE_SENTENCES]
    aaa = (each.found(True, match.start()) for each in clause if (match := _AAA.search(each.text)))
    seats = (seat for each in clause[:_CLAUSE_SENTENCES] for seat in _seats(each))
    return Arbitration(agreed, next(aaa, Found(False, agreed.passage, agreed.page)), next(seats, None))


def _may_be_a_clause(text: str) -> bool:
    about_disputes = re.search(r"^\W*arbitrat|dispute|controvers", text, re.I)
    dismissed = _REFUSES.search(text) or _IN_PASSING.search(text)
    return bool(_AAA.search(text) or len(text) < 25 or (about_disputes and not dismissed))


def _agrees_to_arbitrate(text: str) -> bool:
    if _REFUSES.search(text) or _NOT_BOUND.search(text):
        return False
    return bool(_PLAINLY_ARBITRATES.search(text) or (_ARBITRATES.search(text) and not _IN_PASSING.search(text)))


def _seats(sentence: Sentence) -> Iterator[Found[str]]:
    for match in _SEAT.finditer(sentence.text):
        seat = re.split(r"(?<=\w{3})\.", match["seat"])[0].rstrip(",")
        if places_in(seat) or "," in seat or re.match(r"(?i)seat|place|venue", match[0]):
            yield sentence.found(seat, match.start("seat"))
