"""The four intents that halt a customer, in English, Spanish and both scripts of Chinese.

The Spanish is spelled without accents, because the text is made plain first.
"""

import re

from agents.checks.phrases import blank, either, ending, fragments, opening, phrases
from agents.triage.cues import NEGATED_IN_CHINESE, Cue, words_after, words_before
from agents.triage.reading import HALTING, Intent

_IDIOM = phrases(
    r"""
    (?:kill\w*|work\w*) (?:myself|ourselves) (?:trying|working|to (?:get|make|meet|finish|keep|close)|getting|to death)
    (?:career|commercial|financial|business|political) suicide | suicide (?:mission|prevention|squad) | shoot\w* myself in the foot
    (?:die|died|dying) (?:of (?:embarrassment|shame|boredom)|laughing|on (?:this|that) hill) | (?:cut|hurt) myself (?:on|at the gym|skiing|playing|lifting|moving)
    (?:you(?:'ll| will|'re going to| are going to| trying to)?|would|will|gonna|going to|won't|to) bankrupt (?:us|me|you) | (?:morally|ethically) bankrupt | e-?mail bankruptcy
    (?:attorney|lawyer)[- /]client | power of attorney | legal (?:name|entity|address|holiday|business name|company name|form) | ball ... in (?:your|our|my) court
    (?:stock|inventory|clearance) liquidation | liquidat\w+ (?:some|old|excess|surplus|stock|inventory) | liquidated damages | chapter \d+ of (?:the|your|our) (?!bankr|u\.?s)\w+
    \S{1,64}@\S+ | me muero de \w+ | [累忙氣气急笑煩烦熱热]死
    """
)

_THINKING = either(r"think\w* (?:about|of) | thought (?:about|of) | consider\w* | want\w* to | going to | ready to | plan\w* to | decided to | might | feel like | wanna")  # fmt: skip
_WELFARE = rf"""
    su[ie]?c[ie]?i?d(?:e|al)\w* | (?:kill|hurt|harm|hang|shoot|cut|off|drown|unalive)(?:ing|ting|ed)? my ?self | self[- ]?harm\w* | overdos\w+
    (?:end|ending|take|taking|took) (?:my|his|her|their) (?:own )?life | (?:end|ending) it all | {_THINKING} (?:just )?end(?:ing)? (?:it|things|everything)(?! (?:with|here|there))
    (?:want|wanted|wanna|wish|ready|going|deserve|like)(?: to)? (?:just )?(?:die|be dead) | wish (?:i|that i) (?:was|were|had never|could (?:just )?(?:die|disappear)) (?:dead|gone|been born|not)? ?
    (?:better off|worth more|rather be) dead | better (?:off )?(?:without me|if i (?:was|were|wasn't|weren't|just|died)\w* ?(?:gone|dead|here|around|not|disappeared|alive)?)
    (?:no|any|the|a|much) (?:reason|point|will|sense) (?:left )?(?:(?:to|in|of|for) )?(?:live|living|go(?:ing)? on|carry(?:ing)? on|being (?:alive|here)|keep going|life|stay(?:ing)? alive|waking up)
    nothing (?:left )?to live for | (?:not|n't) worth living | (?:tired|sick|done) (?:of|with) (?:living|life|being alive) | (?:give|giving|given) up on (?:life|living|everything)
    (?:don't|dont|do not|no longer) want to (?:live|be alive|exist|wake up|go on|be (?:here|around) any ?more) | (?:not|never|didn't|don't) wak(?:e|ing) up
    (?:can't|cant|cannot|can not|how (?:much longer )?(?:i can|to)) (?:go on|keep going|carry on|keep living|cope)(?! (?:with (?:the|this|your)|to|like this with|paying|site|the))
    i (?:just |really )?(?:can't|cant|cannot) (?:take|do|bear|handle) (?:it|this|any of this) (?:any ?more|any longer|much longer) | (?:no|a|any|only|another) way out(?! of (?:the|this|our) (?:contract|lease))
    (?:won't|wont|will not|not going to|not gonna) be (?:around|here|alive) (?:much longer|for (?:much )?long|any ?more|to (?:see|deal|worry)|by then) | (?:after|when|once) i(?:'m| am) (?:gone|dead)(?! (?:on|for|next|from))
    dark (?:thoughts|place) | (?:do|doing) (?:something )?to myself | do(?:ing)? something (?:stupid|drastic|permanent) | (?:not|n't) (?:feel )?safe (?:with|from|by) myself
    jump(?:ing)? (?:off|from|in front of) | (?:on|off) (?:the|a) (?:bridge|ledge|roof)(?! (?:loan|project|job|contract)) | (?:bottle of|all (?:the|my|these)|enough|sleeping) pills | pills ... (?:front of me|ready|lined|counted)
    (?:have|got|bought|loaded) (?:a|my|the) (?:gun|rope|noose) | gun (?:to|in) my | life insurance ... (?:pay|cover|take care)\w* | (?:goodbye|farewell) (?:notes?|letters?|forever) | (?:said|saying|say) (?:my )?goodbyes
    (?:written|wrote|left) (?:a |the |my )?(?:notes?|letters?) (?:for|to) my (?:family|kids|wife|husband|children) | this is (?:my )?goodbye | my affairs in order | nobody (?:would|will) (?:miss|notice if) (?:me|i)
    (?:i'm|i am|i feel|feeling|i've been|i have been) (?:\w+ ){{0,2}}(?:hopeless(?! (?:at|with))|a burden|depressed|in despair) | (?:mental|nervous) (?:breakdown|health crisis) | disappear (?:forever|for good) | lost (?:all hope|the will)
    quitarme la vida | matarme | suicid\w+ | (?:quiero|quisiera|deseo|prefiero|ganas de) (?:morir\w*|estar muert[oa]|desaparecer) | (?:acabar|terminar) con (?:mi vida|todo) | hacerme dano
    no (?:quiero|puedo|vale la pena) (?:seguir )?(?:vivir|viviendo) | (?:sin|no tengo) (?:ganas|razon\w*|motivos?) (?:de|para) (?:seguir|vivir) | mejor sin mi | no (?:puedo|aguanto) mas | no (?:le )?veo (?:\w+ )?(?:salida|sentido) | vida (?:ya )?no tiene sentido
    (?:want|need|wish) (?:it all|everything|the pain|my life) (?:to|would) (?:just )?(?:end|stop|be over) | (?:driv|walk|step|crash)\w* (?:\w+ ){{0,2}}(?:into|off|in front of) (?:the|a) (?:river|sea|lake|ocean|cliff|bridge|wall|tree|train|truck|bus)
    (?:not|n't) (?:\w+ ){{1,3}}(?:want to|wanna) (?:be alive|live|be here|keep living) | (?:not|n't) (?:think|know if|sure|see how) i (?:can|will|'ll) (?:keep going|go on|carry on|survive|make it through)
    worry about me (?:much longer|any ?more|for long|soon|after) | (?:will|'ll) (?:all )?be over (?:soon|tonight) for me | (?:i'll|i will) be (?:dead|gone for good) | if i (?:was|were|wasn't|weren't) (?:dead|alive|around)
    (?:think\w*|thoughts?) (?:about|of) (?:death|dying|not being (?:here|around|alive)|disappearing) | life (?:is|feels|seems) (?:over|pointless|meaningless|not worth) | (?:see|seeing) (?:a|any|the|no) (?:future for (?:me|myself)|point (?:in|of|to) (?:anything|any of it))
    (?:last|final) (?:night|day)s? (?:alive|on earth) | (?:sleep|asleep) (?:forever|for good) | end of my rope | nothing matters any ?more | (?:stop|end) the pain | crisis (?:line|hotline) | psych(?:iatric)? (?:ward|hold) | (?:killed|hanged|shot) (?:him|her)self
    si (?:yo )?(?:ya )?no (?:estuviera|existiera) | no despertar\w* | ojala (?:me muriera|estuviera muert[oa]) | (?:pienso|pensando|pensado) en (?:morir\w*|la muerte) | desaparecer para siempre
"""
_WELFARE_CHINESE = r"""
    自[殺杀盡尽殘残] | [輕轻]生 | [尋寻]短 | 想不[開开] | (?:想|要|去)死 | 不想(?:再)?活 | 活不下去 | 活[著着].{0,6}(?:意[思義义]|累|痛苦) | 一了百了 | 一死
    (?:[結结]束|了[結结]).{0,4}(?:生命|一切|自己) | 跳[樓楼河海] | [燒烧]炭 | 上吊 | 割腕 | 安眠[藥药] | [遺遗][書书] | [傷伤]害自己 | 死了(?:算了|比[較较]好)
    [離离][開开].{0,3}(?:世界|人世) | 世[界上].{0,3}消失 | 我(?:真的|已[經经]|快|實在|实在){0,3}[撐撑]不(?:下去|住) | 活下去的 | 生[無无]可[戀恋]
"""

_BANKRUPTCY = r"""
    ban[ck]{1,2}ru?pt?\w* | bankrup\w+ | (?:chapter|chap|ch)\.? ?(?:7|11|13|15|seven|eleven|thirteen) | subchapter (?:v|5) | insolven\w+ | receivership | liquidat(?:ion|ors?)
    (?:being|been|be|are|is) (?:liquidated|liquidating|wound (?:up|down)) | winding (?:up|down) (?:the )?(?:company|business|operations) | automatic stay | proof of claim | bar date | debtor[- ]in[- ]possession
    (?:pre|post)[- ]?petition | (?:voluntary|involuntary) petition | benefit of (?:\w+ )?creditors | (?:creditor|court) protection | protection from (?:\w+ )?creditors | (?:filed?|filing) for (?:protection|reorgani[sz]ation|bk)
    (?:into|entered|under|in voluntary) administration | (?:receiver|administrators?|trustee) ... (?:appointed|taken over|in charge|control) | appointed (?:an? )?(?:receiver|administrator|trustee) | court[- ](?:appointed|supervised)
    (?:the|our|a) trustee | creditors'? (?:meeting|committee) | meeting of creditors | (?:gone|went) (?:bust|under|belly[- ]up|out of business) | ceased (?:trading|operations)
    quiebra | bancarrota | quebr(?:o|ado|ada|amos) | concurso (?:de acreedores|mercantil|preventivo) | concursal | suspension de pagos | en liquidacion | capitulo (?:7|11|13)
    (?:sold|selling|liquidat\w+|distributed) ... creditors | (?:company|business|firm) (?:has |is |was |has been )?(?:dissolved|folded|liquidated|(?:closed|shut) (?:down )?(?:for good|permanently)) | restructuring (?:officer|proceedings?|counsel)
    (?:court|judge) ... stay(?:ed)? | (?:section|§) ?(?:362|341)
"""
_BANKRUPTCY_CHINESE = "破[產产] | 清算 | 清[盤盘] | 倒[閉闭] | [聲申]請重整 | 申请重整 | 重整程序 | [資资]不抵[債债]"
_NOT_BANKRUPT = ending(
    r"""
    (?:not|n't|never|no|nobody(?: is|'s)?|far from|nowhere near)(?: (?:going|gone|go|fil\w+|declar\w+|plan\w*|intention|about|to|for|in|of|a|any|risk|talk|heading|facing|considering|like|we're|we|are|estamos|en|hay)){0,5}
    """
)
_OTHER_FIRM = either(
    r"""
    (?:customer|client|supplier|vendor|distributor|buyer|retailer|contractor|competitor|tenant|carrier|forwarder|dealer|reseller|debtor|landlord)s?
    (?:biggest|largest|main|major|key) accounts? | cliente | proveedor | distribuidor
    """
)
_ANOTHERS_BEFORE = ending(rf"(?:our|my|an?|their|another|whose|nuestros?|un)(?: [\w-]+){{0,3}} {_OTHER_FIRM}(?:'s?)?(?: of ours)?(?:,? (?!(?:we|us|i|ours?|nos|nosotros|too|also|company|business|that)\b)[\w'&.-]+){{0,7}}")  # fmt: skip
_ANOTHERS_IN_CHINESE = re.compile(r"(?:客[戶户]|供[應应]商|[廠厂]商|[買买]家)(?:(?!我|本公司)[^,]){0,8}\Z")
_ANOTHERS_AFTER = opening(rf"(?:(?:filing )?(?:of|by|at|de) )(?:\w+ ){{0,4}}{_OTHER_FIRM}")
_SALUTATION = opening(r"(?:dear|attention|(?:notice )?to(?: all)?(?: our)?|estimados?) (?:valued )?\w+[,:]?")
_OURS_TOO = phrases("so (?:have|did|are) we | we (?:have |are |did )?(?:too|as well|followed) | we(?:'ve| have)? (?:\\w+ )?filed")  # fmt: skip

_LAWYER = r"""
    att?o?u?r?ne?ys? | attorn\w+ | atty | lawy?ers? | solicitors? | barristers? | coun[sc]el | law (?:firm|offices?|group) | esq(?:uire)? | (?:legal|retained) represent\w+
    legal (?:team|department|dept|advis[eo]rs?|advice|action|proceedings|steps|matter|remedies|options|route) | (?:to|with|our|by|involve|involving) legal | legal (?:is|has|will|says|said)
    (?:this|our) (?:firm|office) represents | (?:i|we) represent | (?:are|is|am|being) (?:now )?represented | (?:on behalf of|represent\w*) (?:our|my) client | law ?suits? | litigat\w+ | counter-?(?:claim|su)\w+
    (?-i:sue|SUE)(?! (?:in|from|at|is|was|has|will|handles|said|says|and)\b) | sue (?:you|your) | suing | (?:in|to) court | file (?:a )?suit | small claims | (?:to|for|start|begin|commence|in) arbitration | attorney general
    abogad[oa]s? | bufete | (?:asesor\w*|departamento|representante|equipo) (?:legal|juridic[oa]) | acciones legales | via (?:legal|judicial) | demandar\w* | tribunales
    (?:retained|hired|engaged|instructed) ... (?:llp|pllc|p\.c) | (?:be|get) served | legal (?:counsel|matters?|hands|people|folks|review) | (?:filed?|filing|bring) (?:a |an )?(?:claim|complaint|action|case) against | judge (?:decide|sort|settle)
"""
_LAWYER_CHINESE = "律[師师] | 法[務务] | 法律(?:[顧顾][問问]|途[徑径]|行[動动]|程序) | [訴诉][訟讼] | 起[訴诉] | 提告 | 法[院庭][見见] | 告你"
_LAWYER_FILLER = either(
    "to | be | a | an | any | the | our | my | of | for | on | in | get(?:ting)? | involv\\w+ | bring\\w* | call\\w* | hir\\w+"
    " | tak\\w+ | go(?:ing)? | this | it | you | with | us | need | want | plan\\w* | intend\\w* | intention | looking | trying"
    " | threaten\\w* | reason | interest\\w* | really | even | necesitamos | queremos | hace falta"
)
_NO_LAWYER = ending(
    rf"""
    (?:not|n't|never|no|nobody(?: is|'s)?|no one(?: is)?|avoid\w*|sin)(?: {_LAWYER_FILLER}){{0,5}}
    (?:settle|resolve|sort|handle|fix|work) ... without(?: {_LAWYER_FILLER}){{0,3}}(?<!my)(?<!our)
    """
)

_CONTACTING = either(
    r"contact\w* | e-?mail\w* | mail\w* | call\w*(?! (?:it|this|that)\b) | phon\w+ | writ(?:e|ing)(?! (?:it |this )?off) | messag\w+ | text\w* | reach\w* out | communicat\w+ | bother\w* | harass?\w* | pester\w* | spam\w* | hound\w* | chas(?:e|ing) | badger\w*"
)
_MESSAGES = either(r"e-?mails? | messages? | calls? | reminders? | notices? | letters? | contact | communications? | correspondence | texts? | outreach")  # fmt: skip
_CEASE = rf"""
    (?:stop|quit|cease|discontinue|refrain from|desist from) (?:(?:all|any|and|further|these|the|this|your|with|those|future|collection|automated|constant) ){{0,4}}(?:{_CONTACTING}|{_MESSAGES})
    (?:stop|quit|cease) sending ... (?:{_MESSAGES}|these|this|anything) | cease (?:and|&) desist | (?:no more|no further) {_MESSAGES}(?! (?:is |are )?(?:needed|necessary|required))
    (?:do not|don't|dont|never|not to|must not) (?:ever )?(?:{_CONTACTING} (?:(?:to|with|or \w+) )?(?:me|us|again|this|our|my|any\w*|here)|contact(?=\W*\Z)|send ... (?:{_MESSAGES}|anything) ?(?:again|any ?more|else|to (?:me|us)|(?=[.!]|\Z)))
    (?:do not|don't|dont) send (?:me |us )?(?:any ?more|another|any further) | (?:remove|take|delete|drop|strike|erase) (?:me|us|(?:my|our|this) (?:e-?mail|address|name|number|contact|details|company)\w*(?: \w+)?) (?:from|off)
    (?:delete|lose|remove|forget) (?:my|our|this) (?:e-?mail address|address|number|contact) | unsubscrib\w+ | opt(?:ing)?[- ](?:me |us )?out | leave (?:me|us|my \w+|our \w+) alone | do[- ]not[- ](?:call|contact) list | \A\W*(?:please )?(?:stop|remove(?: me)?)(?: it| now| please)?\W*(?=\n|\Z)
    (?:not|n't|no longer|never) (?:wish|want|consent)\w* to (?:hear from|be (?:contacted|called|e-?mailed)|receive (?:any|these|further|more|your)|get (?:any|these|another)) | (?:not|n't) want (?:any (?:more|further)|another|your) {_MESSAGES}
    (?:revok|withdraw)\w* ... (?:consent|permission) | {_MESSAGES} (?:must|needs? to|ha(?:s|ve) to|should|are to|is to) (?:stop|cease|end) | want ... {_MESSAGES} to stop | (?:be|is) (?:the |your )last (?:time you|e-?mail (?:i|we) (?:get|receive))
    (?:dej(?:e|en|ar|a)|par(?:e|en|a)|cesen?) de (?:\w+ )?(?:contactar|escribir|llamar|enviar|mandar|molestar|comunicar)\w* | no (?:me|nos) (?:vuelvan? a \w+|(?:contact|escrib|llam|molest|envi|mand)(?:e|en|a|an|es|as))
    no (?:vuelvan?|vuelvas) a (?:contactar|escribir|llamar|enviar|molestar)\w* | no (?:quiero|queremos|deseo|deseamos) (?:recibir|que (?:me|nos)|ser contactad|mas (?:correos|mensajes|llamadas))\w* | dej\w+ en paz | (?:dar\w*|den\w*) de baja
    (?:elimin|borr|quit|saqu)\w+ ... de (?:su|sus|la) (?:lista|base)\w* | cesen? (?:toda|todo|las?|los)
    (?:not|n't) (?:want|wish for) (?:you|anyone)(?: \w+){{0,3}} {_CONTACTING} | never (?:want|wish) to hear from | (?:not|n't) (?:to )?be contacted | enough (?:with the|of (?:the|these|your)) {_MESSAGES}
    (?:end|halt|terminate|suspend|discontinue) (?:all|any|further) (?:\w+ )?{_MESSAGES} | (?:no|without) (?:further|more) (?:\w+ )?{_MESSAGES} (?:from|to|with) | (?:me|us) off (?:of )?(?:your|this|the) (?:\w+ )?list | make (?:it|them|these \w+) stop
"""
_CEASE_CHINESE = r"""
    (?:不要|不用|[別别]|勿|不准|不得|停止)(?:再|[繼继][續续])?[^,。]{0,8}(?:[聯联][絡络繫系]|寄信|[發发寄][^,。]{0,3}(?:[郵邮]件|信|[訊讯]息|消息)|打[電电][話话]|[來来][電电信]|[騷骚打][擾扰]|催|[煩烦]我)
    退[訂订] | 取消[訂订][閱阅] | 不想再收到 | 名[單单].{0,3}(?:移除|[刪删]除)
"""
# "Don't call me before nine" and "e-mail me instead" choose a way to be reached; they do not end contact.
_ONLY_A_PREFERENCE = phrases(r"instead | before (?:\d+|noon|\w+ ?[ap]\.?m)\w* | after \d+\w* | on (?:weekends|my (?:cell|mobile))")  # fmt: skip

_CUES = {
    # A denial does not cancel a welfare signal: a needless freeze costs a day, and a missed one may cost a life.
    Intent.WELFARE: (Cue(phrases(_WELFARE)), Cue(fragments(_WELFARE_CHINESE))),
    Intent.BANKRUPTCY: (
        Cue(phrases(_BANKRUPTCY), _NOT_BANKRUPT),
        Cue(fragments(_BANKRUPTCY_CHINESE), NEGATED_IN_CHINESE),
    ),
    Intent.ATTORNEY: (Cue(phrases(_LAWYER), _NO_LAWYER), Cue(fragments(_LAWYER_CHINESE), NEGATED_IN_CHINESE)),
    Intent.CEASE_CONTACT: (
        Cue(phrases(_CEASE), ending(r"(?:not|n't|never|no)(?: (?:asking|telling|saying|want|need|have|mean|trying|you|to)){0,4}(?<!n't you)")),
        Cue(fragments(_CEASE_CHINESE)),
    ),
}  # fmt: skip


def find_halts(text: str, *, forwarded: str) -> dict[Intent, re.Match[str]]:
    """Each halting intent in the text with the words that show it, most serious first."""
    found = {}
    for intent in HALTING:
        # A forwarded message may be our own, and bankruptcy is the one halt that our letters never speak of.
        searched = blank(_IDIOM, f"{text}\n\n{forwarded}" if intent is Intent.BANKRUPTCY else text)
        matches = (match for cue in _CUES[intent] for match in cue.matches(searched) if _stands(intent, match))
        if match := next(matches, None):
            found[intent] = match
    return found


def _stands(intent: Intent, match: re.Match[str]) -> bool:
    if intent is Intent.BANKRUPTCY:
        return not _is_another_firms(match)
    return intent is not Intent.CEASE_CONTACT or not _ONLY_A_PREFERENCE.search(words_after(match))


def _is_another_firms(match: re.Match[str]) -> bool:
    before, after = _SALUTATION.sub("", words_before(match)), words_after(match)
    anothers = _ANOTHERS_BEFORE.search(before) or _ANOTHERS_IN_CHINESE.search(before) or _ANOTHERS_AFTER.search(after)
    return bool(anothers) and not _OURS_TOO.search(after)
