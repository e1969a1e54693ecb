"""The classes of wording that a draft may not use, and the innocent phrases that share their words."""

import re
from dataclasses import dataclass

from agents.checks.phrases import phrases
from agents.checks.wording.abuse import ABUSE
from agents.checks.wording.grovelling import APOLOGY, GROVELLING
from agents.checks.wording.terms import CHARGE, OFFER, OTHER_WAY_TO_PAY
from agents.checks.wording.threats import DEADLINE, FALSE_AUTHORITY, LEGAL_THREAT, OTHER_THREAT, PRESSURE


@dataclass(frozen=True)
class Wording:
    code: str
    problem: str
    pattern: re.Pattern[str]
    blocks: bool = True


INNOCENT = phrases(
    r"""
    ball ... in (?:your|our) court | (?:tennis|food|basketball) courts? | (?:follows?|following) suit | anti[- ]?seize
    legal (?:name|entity|address|holiday) | (?:bank|federal|public) holiday | damaged? (?:goods|parts|in transit)
    (?:to|against|from) (?:prevent |avoid |guard against |reduce )?fraud | fraud (?:prevention|protection|warning)
    (?:avoid|prevents?|beware of) fraud
    customs (?:forms?|papers|paperwork|documents?|declaration|broker|clearance|invoice)
    (?:details|account|instructions) (?:will |do |does |have |has )?(?:never|not) changed?
    (?:never|not|n't) (?:change|send|e-?mail|announce|share) ... (?:bank|account|payment) \
        (?:details|numbers?|instructions)
    (?:says?|claims?|claiming|saying|tells? you)(?: that)? our ... changed
    (?:never|not) ask you to ... (?:different|new|another) (?:bank )?account
    (?:cannot|can't|unable to|not able to|do not|don't) (?:offer|give|grant|accept|agree to|waive) \
        (?:an? |any )?(?:\w+ )?(?:discounts?|extensions?|plans?|instal+ments?)
    no discounts?(?! ... (?:unless|after|if|until|once))
    (?:have|has) not (?:added|charged) any (?:late fees?|interest)
    (?:is not|isn't) a legal (?:notice|demand) | your legal (?:team|department) | (?:trash|junk) folder | lies with
    (?:first|second|last|final|previous|earlier|remaining) instal+ment(?! (?:now|today|at|by|can|could))
    your interest in | of interest | interest of | (?:feel|toll)[- ]free | rush (?:order|job|shipment|delivery)
    (?:reduces|reduced|lowers|lowered) (?:the|your) balance | (?:my|on|at) extension | part (?:numbers?|no)
    """
)


WORDINGS = (
    Wording("false_authority", "claims an authority that the firm does not have.", phrases(FALSE_AUTHORITY)),
    Wording("legal_threat", "threatens or hints at legal action.", phrases(LEGAL_THREAT)),
    Wording("threat", "threatens, accuses or shames the customer.", phrases(OTHER_THREAT)),
    Wording("abuse", "insults the customer.", phrases(ABUSE)),
    Wording("unapproved_offer", "makes an offer that policy did not make.", phrases(OFFER)),
    Wording("unapproved_charge", "speaks of a charge that is not on the account.", phrases(CHARGE)),
    Wording("grovelling", "grovels or says that payment can wait. Ask plainly.", phrases(GROVELLING)),
    Wording("apology", "apologises for asking to be paid.", phrases(APOLOGY)),
    Wording("bank_details", "points to a way of paying other than the paylink.", phrases(OTHER_WAY_TO_PAY)),
    Wording("pressure", "adds pressure. Keep it only if the firm means it.", phrases(PRESSURE), blocks=False),
    Wording("deadline", "sets a deadline that is not on the account.", phrases(DEADLINE), blocks=False),
)

COLLECTING = phrases(r"pay\w* | invoices? | overdue | due | owe\w* | balance | reminder | outstanding | unpaid | debt")
