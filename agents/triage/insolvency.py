"""Signs that the customer is insolvent, under whatever name their country gives it."""

import re
from collections.abc import Iterator

from agents.checks.phrases import either, ending, fragments, opening, phrases, together
from agents.triage.cues import NEGATED_IN_CHINESE, OTHER_FIRM, Cue, words_after, words_before

# Words that mean nothing else.
_TERMS_OF_ART = r"""
    ban[ck]{1,2}ru?pt?\w* | bankrup\w+ | (?:fil(?:e|ed|ing)(?: for)?|in) bk | insolven\w+ | liquidat(?:ion|ors?)
    (?:receiver|examiner|conservator)ship | sequestrat\w+ | judicial management | business rescue | civil rehabilitation
    (?:chapter|chap|ch)\.? ?(?:7|1[1235]|seven|eleven|twelve|thirteen) | subchapter (?:v|5) | (?-i:CCAA|CVA|CVL)
    (?:voluntary|creditors'?|scheme of) arrangement | notice of intention(?! to (?:pay|cancel|terminate))
    automatic stay | stay is in (?:effect|place|force) | order for relief | (?:section|§) ?(?:362|341)
    341 (?:meeting|hearing) | (?:proceso|acuerdo) de reorganizacion
    proof of claim | bar date | claims agent | form (?:309|410)\w? | unsecured claims? | foreclos\w+
    assignee(?! (?:on|of) th)
    debtor[- ]in[- ]possession | (?:a|the) debtor in ... case | (?:the|our|a) trustee(?! (?:of|board))
    (?:pre|post)[- ]?petition | pre-?filing | (?:in)?voluntary petition | court[- ](?:appointed|supervised)
    (?:all|other|unsecured|meeting of|benefit of(?: \w+)?) creditors? | creditors?'? (?:meeting|committee|matrix)
    quiebras? | bancarrota | quebr(?:o|ado|ada|amos) | concursal | sindico | liquidador\w* | capitulo (?:7|11|13)
    concurso (?:de acreedores|mercantil|preventivo) | suspension de pagos | en liquidacion
"""
# Words that an ordinary firm uses too, and the company in which they name a proceeding.
_PROCEEDINGS = r"""
    (?:reorgani[sz]ation|restructuring|winding[- ]up) \
        (?:filing|case|petition|proceedings?|order|officer|counsel|practitioner|firm)
    reorgani[sz]ation plan | plan of reorgani[sz]ation | fil(?:e|ed|ing) for (?:protection|reorgani[sz]ation)
    (?:into|entered|under|in voluntary|(?:is|are|now|been|placed) in) administration
    (?:file|submit|lodge|register) (?:a|your) claim (?:with|in|through) the (?!carrier|insur|shipp|freight)\w+
    (?:cannot|can't|unable to) pay (?:\w+ )?(?:creditors|debts as)
"""
_OFFICIAL = r"""
    court | judge | petition | trustees? | receivers? | administrators? | creditors?'? | (?:the|a) hearing(?:'s)?
    secured lender | juez | juzgado | acreedores
"""
_ESTATE = r"""
    discharg\w+ | reorgani[sz]\w+ | restructur\w+ | appoint(?:ed|ment of) | called in | stayed | an? stay | moratorium
    protection | assets | (?<!real )estate | liquidat\w+ | (?:our|the|of) debts | distribut(?:e|ed|ing)
    (?:sold|sell\w*) off | frozen? | your claim | bienes | activos | deudas
    (?:in charge of|controls?(?: of| all)?|tak\w+ over|took over|running) (?:the|our) (?:company|business|firm|accounts)
"""
_FIRM = either("company | business | firm | llc | inc | corporation | entity | partnership | we | empresa | sociedad")
_CLOSED_FOR_GOOD = rf"""
    (?:gone|went|(?:we are|we're) going) (?:bust|broke|under|belly[- ]up|out of business)
    (?:we are|we're) out of business | permanently closed | ceased (?:trading|operations)
    (?:being|been|be|are|is) (?:liquidated|liquidating|wound (?:up|down))
    (?:we are|we're) winding (?:down|up)(?! for (?:the (?:holiday|year|week|day|season)|christmas))
    winding (?:up|down) (?:the )?(?:company|business|operations)
    {_FIRM}(?:'ve|'s)? (?:(?:has|have|is|was|been|being|now|fue|ha|sido) ){{0,3}}\
        (?:dissolved|folded|collapsed|defunct|bust|struck off|disuelta)(?! (?:the|that|this|it|our|an?)\b)
    (?:clos|shut)\w*(?: (?:down|up|the|our|its|doors|shop|business|company)){{0,4}} (?:for good(?! friday)|permanently)
    no longer (?:in business|trading|operating|exists) | {_FIRM} (?:does not|doesn't) exist
    (?:cerr\w+|cierre) definitiv\w+ | ces\w+ (?:de )?(?:operaciones|actividad\w*|pagos)
"""
_IN_CHINESE = r"""
    破[產产] | (?<![項项款]已)清算 | 清[盤盘] | 倒[閉闭了] | [資资]不抵[債债] | 已[經经]?[停歇][業业]
    [結结]束[營营][業业] | 查封 | 解散
    (?:[聲申][請请]|[債债][務务])(?:重[整組组]|更生) | 重整程序 | 申[報报][債债][權权] | 法院.{0,4}接管
"""
_NOT_BANKRUPT = ending(
    r"""
    (?:not|n't|never|no|nobody(?: is|'s)?|far from|nowhere near)(?: \
        (?:going|gone|go|fil\w+|declar\w+|plan\w*|intention|about|to|for|in|of|a|any|risk|talk|heading|facing|\
        considering|like|we're|we|are|estamos|en|hay)){0,5}
    """
)
_ANOTHERS_BEFORE = ending(
    rf"""
    (?:our|my|an?|their|another|whose|nuestros?|un)(?: [\w-]+){{0,3}} {OTHER_FIRM}(?:'s?)?(?: of ours)?(?:,? \
        (?!(?:we|us|i|ours?|nos|nosotros|too|also|company|business|that)\b)[\w'&.-]+){{0,7}}
    """
)
_ANOTHERS_IN_CHINESE = re.compile(r"(?:客[戶户]|供[應应]商|[廠厂]商|[買买]家)(?:(?!我|本公司)[^,]){0,8}\Z")
_ANOTHERS_AFTER = opening(rf"(?:(?:filing )?(?:of|by|at|de) )(?:\w+ ){{0,4}}{OTHER_FIRM}")
_SALUTATION = opening(r"(?:dear|attention|(?:notice )?to(?: all)?(?: our)?|estimados?) (?:valued )?\w+[,:]?")
_OURS_TOO = phrases(
    "so (?:have|did|are) we | we (?:have |are |did )?(?:too|as well|followed) | we(?:'ve| have)? (?:\\w+ )?filed"
)
_ENGLISH_AND_SPANISH = "\n".join((_TERMS_OF_ART, _PROCEEDINGS, together(_OFFICIAL, _ESTATE), _CLOSED_FOR_GOOD))
_CUES = (Cue(phrases(_ENGLISH_AND_SPANISH), _NOT_BANKRUPT), Cue(fragments(_IN_CHINESE), NEGATED_IN_CHINESE))


def signs_of_insolvency(text: str) -> Iterator[re.Match[str]]:
    return (match for cue in _CUES for match in cue.matches(text) if not _is_another_firms(match))


def _is_another_firms(match: re.Match[str]) -> bool:
    before, after = _SALUTATION.sub("", words_before(match)), words_after(match)
    anothers = _ANOTHERS_BEFORE.search(before) or _ANOTHERS_IN_CHINESE.search(before) or _ANOTHERS_AFTER.search(after)
    return bool(anothers) and not _OURS_TOO.search(after)
