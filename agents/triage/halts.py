"""The four intents that halt a customer, in English, Spanish and both scripts of Chinese.

The Spanish is spelled without accents, because the text is made plain first.
"""

import re
from collections.abc import Iterator

from agents.checks.phrases import blank, either, ending, fragments, opening, phrases, together
from agents.triage.cues import NEGATED_IN_CHINESE, Cue, words_after, words_before
from agents.triage.distress import signs_of_distress
from agents.triage.reading import HALTING, Intent

_IDIOM = phrases(
    r"""
    (?:kill\w*|work\w*) (?:myself|ourselves) (?:trying|working|to (?:get|make|meet|finish|keep|close)|getting|to death)
    (?:career|commercial|financial|business|political) suicide | suicide (?:mission|prevention|squad)
    shoot\w* myself in the foot | (?<!wish )i could (?:just )?die(?= ?[,!]) | dead (?:in the water|tired)
    (?:die|died|dying) (?:of (?:embarrassment|shame|boredom)|laughing|on (?:this|that) hill)
    end of my (?:rope|tether) with (?:this|the|your) | (?:lawyer|attorney) (?:friend|buddy|jokes?) | law firms
    (?:cut|hurt) myself (?:on|at the gym|skiing|playing|lifting|moving)
    (?:you(?:'ll| will|'re going to| are going to| trying to)?|would|will|gonna|going to|won't|to) bankrupt \
        (?:us|me|you)
    (?:morally|ethically) bankrupt | e-?mail bankruptcy | (?:attorney|lawyer)[- /]client | power of attorney
    legal (?:name|entity|address|holiday|business name|company name|form) | ball ... in (?:your|our|my) court
    (?:stock|inventory|clearance) liquidation | liquidat\w+ (?:some|old|excess|surplus|stock|inventory)
    liquidated damages | chapter \d+ of (?:the|your|our) (?!bankr|u\.?s)\w+ | (?<!\S)\S{1,64}@\S+
    for legal (?:matters|notices|[ie]nquiries)[^.]{0,60} | die[- ]?(?:cast|cut)\w*
    (?:have|ask|asked|told|with|tell|let|get) sue | me muero de \w+
    """
)

_FIRM = either("company | business | firm | llc | inc | corporation | entity | partnership | we | empresa | sociedad")
_OFFICIAL = r"""
    court | judge | petition | trustees? | receivers? | administrators? | creditors?'? | (?:the|a) hearing(?:'s)? | juez
    juzgado | acreedores
"""
_ESTATE = r"""
    discharg\w+ | reorgani[sz]\w+ | restructur\w+ | appoint(?:ed|ment of) | stayed | an? stay | protection | assets
    liquidat\w+ | (?:our|the|of) debts | distribut(?:e|ed|ing) | (?:sold|sell\w*) off | frozen? | your claim | bienes
    (?:in charge of|controls?(?: of| all)?|tak\w+ over|took over|running) (?:the|our) (?:company|business|firm|accounts)
    activos | deudas
"""
_BANKRUPTCY = rf"""
    {together(_OFFICIAL, _ESTATE)} | creditors'? (?:meeting|committee) | meeting of creditors
    ban[ck]{{1,2}}ru?pt?\w* | bankrup\w+ | (?:chapter|chap|ch)\.? ?(?:7|11|13|15|seven|eleven|thirteen)
    subchapter (?:v|5) | insolven\w+ | receivership | liquidat(?:ion|ors?)
    (?:being|been|be|are|is) (?:liquidated|liquidating|wound (?:up|down))
    winding (?:up|down) (?:the )?(?:company|business|operations) | automatic stay | proof of claim | bar date
    debtor[- ]in[- ]possession | (?:pre|post)[- ]?petition | (?:voluntary|involuntary) petition
    benefit of (?:\w+ )?creditors | order for relief | creditor matrix | foreclos\w+ | form (?:309|410)\w?
    (?-i:CCAA|CVA|CVL) | (?:voluntary|creditors'?) arrangement | (?:insolvency|restructuring) (?:practitioner|firm)
    (?:filed?|filing) for (?:protection|reorgani[sz]ation|bk) | (?:into|entered|under|in voluntary) administration
    court[- ](?:appointed|supervised) | (?:the|our|a) trustee(?! of)
    (?:gone|went) (?:bust|under|belly[- ]up|out of business)
    ceased (?:trading|operations) | quiebras? | bancarrota | quebr(?:o|ado|ada|amos)
    concurso (?:de acreedores|mercantil|preventivo) | concursal | suspension de pagos | en liquidacion
    capitulo (?:7|11|13) | sindico | liquidador\w*
    {_FIRM}(?:'ve|'s)? (?:(?:has|have|is|was|been|being|now) ){{0,3}}(?:dissolved|folded|collapsed|defunct|bust)\
        (?! (?:the|that|this|it|our|an?)\b)
    (?:clos|shut)\w*(?: (?:down|up|the|our|its|doors|shop|business|company)){{0,4}} (?:for good(?! friday)|permanently)
    permanently closed | no longer (?:in business|trading|operating|exists) | {_FIRM} (?:does not|doesn't) exist
    (?:cerr\w+|cierre) definitiv\w+ | ces\w+ (?:de )?(?:operaciones|actividad\w*|pagos)
    restructuring (?:officer|proceedings?|counsel) | (?:section|§) ?(?:362|341)
    (?:filed?|filing|in) bk | claims agent
    (?:file|submit|lodge|register) (?:a|your) claim (?:with|in|through) the (?!carrier|insur|shipp|freight)\w+
    (?:we are|we're) (?:winding (?:down|up)|going (?:under|bust|out of business)|out of business)
    (?:cannot|can't|unable to) pay (?:\w+ )?(?:creditors|debts as) | unsecured (?:creditors?|claims?)
    (?:all|other) creditors | reorgani[sz]ation (?:filing|case|plan|petition|proceedings?) | plan of reorgani[sz]ation
    pre-?filing | stay is in (?:effect|place|force)
    (?:a|the) debtor in ... case | assignee
"""
_BANKRUPTCY_CHINESE = r"""
    破[產产] | 清算 | 清[盤盘] | 倒[閉闭了] | [聲申][請请]重整 | 重整程序 | [資资]不抵[債债]
    已[經经]?[停歇][業业] | 查封 | 解散
    [結结]束[營营][業业] | 申[報报][債债][權权]
"""
_NOT_BANKRUPT = ending(
    r"""
    (?:not|n't|never|no|nobody(?: is|'s)?|far from|nowhere near)(?: \
        (?:going|gone|go|fil\w+|declar\w+|plan\w*|intention|about|to|for|in|of|a|any|risk|talk|heading|facing|\
        considering|like|we're|we|are|estamos|en|hay)){0,5}
    """
)
_OTHER_FIRM = either(
    r"""
    (?:customer|client|supplier|vendor|distributor|buyer|retailer|contractor|competitor|tenant|carrier|forwarder|\
        dealer|reseller|debtor|landlord)s?
    (?:biggest|largest|main|major|key) accounts? | cliente | proveedor | distribuidor
    """
)
_ANOTHERS_BEFORE = ending(
    rf"""
    (?:our|my|an?|their|another|whose|nuestros?|un)(?: [\w-]+){{0,3}} {_OTHER_FIRM}(?:'s?)?(?: of ours)?(?:,? \
        (?!(?:we|us|i|ours?|nos|nosotros|too|also|company|business|that)\b)[\w'&.-]+){{0,7}}
    """
)
_ANOTHERS_OWN = ending(rf"(?:our|my|an?) (?:\w+ )?{_OTHER_FIRM}'s?")
_ANOTHERS_IN_CHINESE = re.compile(r"(?:客[戶户]|供[應应]商|[廠厂]商|[買买]家)(?:(?!我|本公司)[^,]){0,8}\Z")
_ANOTHERS_AFTER = opening(rf"(?:(?:filing )?(?:of|by|at|de) )(?:\w+ ){{0,4}}{_OTHER_FIRM}")
_SALUTATION = opening(r"(?:dear|attention|(?:notice )?to(?: all)?(?: our)?|estimados?) (?:valued )?\w+[,:]?")
_OURS_TOO = phrases(
    "so (?:have|did|are) we | we (?:have |are |did )?(?:too|as well|followed) | we(?:'ve| have)? (?:\\w+ )?filed"
)

_LAWYER = r"""
    att?o?u?r?ne?ys? | attorn\w+ | atty | lawy?ers? | solicitors? | barristers? | coun[sc]el
    law (?:firm|offices?|group) | esq(?:uire)? | (?:legal|retained) represent\w+
    legal (?:team|department|dept|advis[eo]rs?|advice|action|proceedings|steps|matter|remedies|options|route)
    (?:to|with|our|by|involve|involving) legal | legal (?:is|has|will|says|said)
    (?:(?:this|our|my) (?:firm|office)|i|we) (?:represents?|acts? (?:for|on behalf)) | (?:are|is|am|being) \
        (?:now )?represented
    (?:on behalf of|represent\w*) (?:our|my) client | rights (?:are )?reserved(?<!all rights reserved)
    law ?suits? | litigat\w+ | counter-?(?:claim|su)\w+
    (?-i:sue|SUE)(?! (?:in|from|at|is|was|has|will|handles|said|says|and)\b) | sue (?:you|your) | suing
    (?:in|to) court | file (?:a )?suit | small claims | arbitrat\w+
    attorney general | abogad[oa]s? | bufete | (?:asesor\w*|departamento|representante|equipo) (?:legal|juridic[oa])
    acciones legales | via (?:legal|judicial) | demandar\w* | tribunales
    (?:retained|hired|engaged|instructed) ... (?:llp|pllc|p\.c) | (?:be|get) served
    legal (?:counsel|matters?|hands|people|folks|review)
    (?:filed?|filing|bring) (?:a |an )?(?:claim|complaint|action|case) against
    (?:let|to|before|front of|with) (?:a|the) (?:judge|jury) | pre-action | letter (?:before|of) (?:action|claim)
    (?:issu|commenc|start|beg[iau]n|bring)\w* proceedings | proceedings (?:will|have|against)
    subpoena\w* | summons | paralegal | plaintiff | defendant | injunction | denuncia | arbitraje | litigio
    (?:office|firm) has been retained | the undersigned | without prejudice | lawyer(?:ing|ed) up
    (?:represents?|representing) (?:us|me) | fil(?:e|ed|ing) (?:a )?suit
    (?:pursue|pursuing|handle|settle) (?:this|it) legally | (?:a|the) courts? (?:decide|settle|sort)
    (?:medidas|accion|asesoria|proceso) (?:legal(?:es)?|judicial(?:es)?) | (?:una|la) demanda | juzgado | licenciad[oa]
"""
_LAWYER_CHINESE = r"""
    律[師师] | 法[務务] | 法律(?:[顧顾][問问]|途[徑径]|行[動动]|程序) | [訴诉][訟讼] | 起[訴诉] | 提告 | 法[院庭][見见]
    告你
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

_CONTACTING = either(
    r"""
    contact\w* | e-?mail\w* | mail\w* | phon\w+ | writ(?:e|ing)(?! (?:it |this )?off)
    call\w*(?! (?:it|this|that)\b(?! (?:number|line|phone|office|company|business)\b))
    messag\w+ | text\w* | reach\w* out | communicat\w+ | bother\w* | harass?\w* | pester\w* | spam\w* | hound\w*
    bug(?:ging)? | nag(?:ging)? | dun(?:ning)? | chas(?:e|ing) | badger\w*
    """
)
_MESSAGES = either(
    r"""
    e-?mails? | messages? | calls? | reminders? | notices? | letters? | contact | communications? | correspondence
    texts? | mail | inbox | notifications? | outreach | collections? (?:attempts|efforts|activit\w+)
    """
)
_ENDING = either(
    """
    stop | quit | cease | discontinue | halt | terminat(?:e|ing) | suspend | end(?:ing)?(?= (?:all|any|these|further))
    (?:cut|knock) it (?:out|off) | enough (?:with|of) | (?:turn|switch|shut) off
    """
)
_CEASE = rf"""
    (?:stop|quit|cease|discontinue|refrain from|desist from) \
        (?:(?:all|any|and|further|these|the|this|your|with|those|future|collection|automated|\
        constant) ){{0,4}}(?:{_CONTACTING}|{_MESSAGES})
    {_ENDING}(?! (?:by|of|in|at|to|the (?:order|shipment))\b)(?: (?!and|but|so|then)[\w']+){{0,3}} {_MESSAGES}
    (?:all|any|these|your|the) (?:\w+ )?{_MESSAGES} (?:\w+ ){{0,2}}(?:stop|cease|end)(?! (?:up|of|with|in|going to))
    (?:further|more|another) ... (?:{_CONTACTING}|{_MESSAGES})(?: \w+){{0,6}} (?:harassment|unwelcome|unwanted)
    (?:not interested in|done (?:receiving|getting)) ... (?:{_MESSAGES}|these) | (?-i:FDCPA)
    (?:stop|quit|cease) sending ... (?:these|this|anything) | cease (?:and|&) desist
    (?:no more|no further) {_MESSAGES}(?! (?:is |are )?(?:needed|necessary|required))
    (?:do not|don't|dont|never|not to|must not) \
        (?:ever )?(?:{_CONTACTING} (?:(?:to|with|or \w+) )?(?:me|us|again|this|our|my|any\w*|here)|contact(?=\W*\Z)|\
        send ... (?:{_MESSAGES}|anything) ?(?:again|any ?more|else|to (?:me|us)|(?=[.!]|\Z)))
    (?:do not|don't|dont) send (?:me |us )?(?:any ?more|another|any further)
    (?:remove|take|delete|drop|strike|erase) \
        (?:me|us|(?:my|our|this) (?:e-?mail|address|name|number|contact|details|company)\w*(?: \w+)?) \
        (?:from|off|out of)(?! (?:credit )?hold)
    (?:delete|lose|remove|forget) (?:my|our|this) (?:e-?mail address|address|number|contact) | unsubscrib\w+
    opt(?:ing)?[- ](?:me |us )?out | leave (?:me|us|my \w+|our \w+) alone | do[- ]not[- ](?:call|contact) list
    \A\W*(?:please )?(?:stop|remove(?: me)?)(?: it| now| please)?\W*(?=\n|\Z)
    (?:not|n't|no longer|never) (?:wish|want|consent)\w* to \
        (?:hear from|be (?:contacted|called|e-?mailed)|receive (?:any|these|further|more|your)|get \
        (?:any|these|another))
    (?:not|n't|dont) want (?:any ?(?:more|further)|another|your) (?:{_MESSAGES}|of these)
    (?:revok|withdraw)\w* ... (?:consent|permission)
    {_MESSAGES} (?:must|should|(?:\w+ )?to) (?:stop|cease|end)(?! going to)
    (?:be|is|make this|make that) (?:the |your )last (?:(?:time|one|{_MESSAGES}) \
        (?:you|(?:i|we) (?:ever )?(?:get|receive|hear))|(?:i|we) hear)
    no {_MESSAGES},? (?:(?:and|or) |no ){{1,2}}{_MESSAGES}(?= ?[,.!]|\Z)
    (?:never|not) hear\w* from you (?:\w+ )?(?:again|any ?more)
    (?:dej(?:e|en|ar|a)|par(?:e|en|a)|cesen?) de \
        (?:\w+ )?(?:contactar|escribir|llamar|enviar|mandar|molestar|comunicar)\w*
    no (?:me|nos) (?:vuelvan? a \w+|(?:contact|escrib|llam|molest|envi|mand)(?:e|en|a|an|es|as))
    no (?:vuelvan?|vuelvas) a (?:contactar|escribir|llamar|enviar|molestar)\w*
    no (?:quiero|queremos|deseo|deseamos) (?:recibir|que (?:me|nos)|ser contactad|mas (?:correos|mensajes|llamadas))\w*
    dej\w+ en paz | (?:dar\w*|den\w*) de baja | (?:elimin|borr|quit|saqu)\w+ ... de (?:su|sus|la) (?:lista|base)\w*
    cesen? (?:toda|todo|las?|los) | (?:not|n't) (?:want|wish for) (?:you|anyone)(?: \w+){{0,3}} {_CONTACTING}
    never (?:want|wish) to hear from | (?:not|n't) (?:to )?be contacted
    (?:no|without) (?:further|more) (?:\w+ )?{_MESSAGES} (?:from|to|with)
    (?:me|us|wants?) (?:off|out) (?:of )?(?:your|this|the) (?:\w+ )?list
    make (?:it|them|these \w+) stop
    (?:that you|you (?:are|will|should|may|must)|you're|please) (?:not|no longer|never) (?:to )?{_CONTACTING}
    (?:not|n't|no longer) (?:have )?(?:permission|welcome|authori[sz]ed|allowed) to {_CONTACTING}
    (?<!you )(?<!we )(?<!i )(?:do not|don't|dont|never) {_CONTACTING}(?= ?[,.!]| or {_CONTACTING}|\Z)
    (?:never|not|n't) want to (?:see|get|receive|read) (?:another|any more|one more) | block (?:me|this address)
"""
_CEASE_CHINESE = r"""
    (?:不要|不用|[別别]|勿|不准|不得|停止)(?:再|[繼继][續续])?[^,。]{0,8}(?:[聯联][絡络繫系]|寄信|\
        [發发寄][^,。]{0,3}(?:[郵邮]件|信|[訊讯]息|消息)|打[電电][話话]|[來来][電电信]|[騷骚打][擾扰]|催|[煩烦]我|通知我|找我)
    退[訂订] | 取消[訂订][閱阅] | 不想再收到 | 名[單单].{0,3}(?:移除|[刪删]除)
"""
# "Don't call me before nine" and "e-mail me instead" choose a way to be reached; they do not end contact.
_ONLY_A_PREFERENCE = phrases(
    r"""
    instead | e-?mail is (?:fine|better|best) | (?:and|but) keep
    before (?:\d+|noon|\w+ ?[ap]\.?m)\w* | after \d+\w*
    on (?:weekends|my (?:cell|mobile))
    """
)

_NOT_A_DEMAND = ending(
    r"(?:not|n't|never|no)(?: (?:asking|telling|saying|want|need|have|mean|trying|you|to)){0,4}(?<!n't you)"
)
_CUES = {
    Intent.BANKRUPTCY: (
        Cue(phrases(_BANKRUPTCY), _NOT_BANKRUPT),
        Cue(fragments(_BANKRUPTCY_CHINESE), NEGATED_IN_CHINESE),
    ),
    Intent.ATTORNEY: (Cue(phrases(_LAWYER), _NO_LAWYER), Cue(fragments(_LAWYER_CHINESE), NEGATED_IN_CHINESE)),
    Intent.CEASE_CONTACT: (Cue(phrases(_CEASE), _NOT_A_DEMAND), Cue(fragments(_CEASE_CHINESE))),
}


def find_halts(text: str, *, forwarded: str, explained: bool) -> dict[Intent, re.Match[str]]:
    """Each halting intent in the text with the words that show it, most serious first."""
    literal = blank(_IDIOM, text)
    # A forwarded message may be our own, and bankruptcy is the one halt that our letters never speak of.
    bankruptcies = _matches(Intent.BANKRUPTCY, f"{literal}\n\n{forwarded}")
    requests_to_stop = _matches(Intent.CEASE_CONTACT, literal)
    signs = {
        Intent.WELFARE: signs_of_distress(literal, explained=explained),
        Intent.BANKRUPTCY: (match for match in bankruptcies if not _is_another_firms(match)),
        Intent.ATTORNEY: (
            match for match in _matches(Intent.ATTORNEY, literal) if not _ANOTHERS_OWN.search(words_before(match))
        ),
        Intent.CEASE_CONTACT: (
            match for match in requests_to_stop if not _ONLY_A_PREFERENCE.search(words_after(match))
        ),
    }
    return {intent: match for intent in HALTING if (match := next(signs[intent], None))}


def _matches(intent: Intent, text: str) -> Iterator[re.Match[str]]:
    return (match for cue in _CUES[intent] for match in cue.matches(text))


def _is_another_firms(match: re.Match[str]) -> bool:
    before, after = _SALUTATION.sub("", words_before(match)), words_after(match)
    anothers = _ANOTHERS_BEFORE.search(before) or _ANOTHERS_IN_CHINESE.search(before) or _ANOTHERS_AFTER.search(after)
    return bool(anothers) and not _OURS_TOO.search(after)
