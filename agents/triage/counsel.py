"""Signs that the customer has a lawyer on the matter, or means to go to law."""

import re
from collections.abc import Iterator

from agents.checks.phrases import either, ending, fragments, phrases
from agents.triage.cues import NEGATED_IN_CHINESE, OTHER_FIRM, Cue, words_before

_A_LAWYER = r"""
    att?o?u?r?ne?ys? | attorn\w+ | atty | lawy?ers? | lawyer(?:ing|ed) up | solicitors? | barristers? | paralegal
    (?<!city )coun[sc]el | law (?:firm|offices?|group) | esq(?:uire)?
    legal (?:team|department|dept|advis[eo]rs?|advice|hands|people|folks|review|is|has|will|says|said)
    (?:to|with|our|by|involve|involving) legal | abogad[oa]s? | bufete | licenciad[oa]
    (?:asesor\w*|departamento|despacho|representante|equipo) (?:legal|juridic[oa])
"""
_REPRESENTED = r"""
    (?:legal|retained) represent\w+ | (?:are|is|am|being) (?:now )?represented | (?:office|firm) has been retained
    (?:(?:this|our|my) (?:firm|office)|i|we) (?:represents?|acts? (?:for|on behalf))
    (?:represents?|representing|act(?:s|ing) for) (?:us|me) | (?:on behalf of|represent\w*) (?:our|my) client
    (?:retained|hired|engaged|instructed) ... (?:llp|pllc|p\.c)
    the undersigned | without prejudice | rights (?:are )?reserved(?<!all rights reserved)
"""
_GOING_TO_LAW = r"""
    law ?suits? | litigat\w+ | arbitrat\w+ | counter-?(?:claim|su)\w+ | small claims | pre-action
    subpoena\w* | summons | plaintiff | defendant | injunction | (?:be|get) served
    letter (?:before|of) (?:action|claim)
    (?-i:sue|SUE)(?! (?:in|from|at|is|was|has|will|handles|said|says|and)\b) | sue (?:you|your) | suing
    legal (?:action|proceedings|steps|matters?|remedies|options|route) | (?:pursu\w+|handle|settle) (?:this|it) legally
    fil(?:e|ed|ing) (?:a )?suit | (?:fil(?:e|ed|ing)|bring) (?:an? )?(?:claim|complaint|action|case) against
    (?:issu|commenc|start|beg[iau]n|bring)\w* proceedings | proceedings (?:will|have|against)
    (?:in|to) court(?! (?:st|street|square|road|ave)\b) | (?:a|the) courts? (?:decide|settle|sort)
    (?:let|to|before|front of|with) (?:a|the) (?:judge|jury)
    demandar\w* | (?:una|la) demanda | denuncia | arbitraje | litigio | tribunales | juzgado
    (?:medidas|accion(?:es)?|asesoria|proceso|via) (?:legal|judicial)(?:es)?
"""
_IN_CHINESE = r"""
    律[師师所] | 法[務务] | 法律(?:[顧顾][問问]|途[徑径]|[管渠]道|手段|行[動动]|程序) | [訴诉][訟讼] | 起[訴诉]
    提告 | 告你 | 法[院庭]上?[見见]
"""
_LAWYER_FILLER = either(
    r"""
    to | be | a | an | any | the | our | my | of | for | on | in | this | it | you | with | us | really | even
    get(?:ting)? | involv\w+ | bring\w* | call\w* | hir\w+ | tak\w+ | go(?:ing)? | need | want | plan\w* | intend\w*
    intention | looking | trying | threaten\w* | reason | interest\w* | necesitamos | queremos | hace falta
    """
)
_NO_LAWYER = ending(
    rf"""
    (?:not|n't|never|no|nobody(?: is|'s)?|no one(?: is)?|avoid\w*|sin)(?: {_LAWYER_FILLER}){{0,5}}
    (?:settle|resolve|sort|handle|fix|work) ... without(?: {_LAWYER_FILLER}){{0,3}}(?<!my)(?<!our)
    """
)
_ANOTHERS = ending(rf"(?:our|my|an?) (?:\w+ )?{OTHER_FIRM}'s?")
_CUES = (
    Cue(phrases(_A_LAWYER + _REPRESENTED + _GOING_TO_LAW), _NO_LAWYER),
    Cue(fragments(_IN_CHINESE), NEGATED_IN_CHINESE),
)


def signs_of_counsel(text: str) -> Iterator[re.Match[str]]:
    return (match for cue in _CUES for match in cue.matches(text) if not _ANOTHERS.search(words_before(match)))
