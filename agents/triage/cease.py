"""Requests to be left alone: end it, do not do it, I do not want it, or take me off the list."""

import re
from collections.abc import Iterator

from agents.checks.phrases import either, ending, fragments, phrases
from agents.triage.cues import Cue, words_after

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
_CONTACT = f"(?:{_CONTACTING}|{_MESSAGES})"
_THESE = either(
    "all | any | and | further | these | the | this | your | with | those | future | collection | automated"
)

_END_IT = rf"""
    (?:stop|quit|cease|discontinue|(?:refrain|desist) from)(?: (?:{_THESE}|constant)){{0,4}} {_CONTACT}
    (?:stop|quit|cease|discontinue|halt|terminat(?:e|ing)|suspend|end(?:ing)?(?= (?:all|any|these|further))|\
        (?:cut|knock) it (?:out|off)|enough (?:with|of)|(?:turn|switch|shut) off)\
        (?! (?:by|of|in|at|to|the (?:order|shipment))\b)(?: (?!and|but|so|then)[\w']+){{0,3}} {_MESSAGES}
    (?:stop|quit|cease) sending ... (?:these|this|anything) | cease (?:and|&) desist | make (?:it|them|these \w+) stop
    (?:all|any|these|your|the) (?:\w+ )?{_MESSAGES} (?:\w+ ){{0,2}}(?:stop|cease|end)(?! (?:up|of|with|in|going to))
    {_MESSAGES} (?:must|should|(?:\w+ )?to) (?:stop|cease|end)(?! going to)
    \A\W*(?:please )?(?:stop|no more|remove(?: me)?)(?: it| now| please)?\W*(?=\n|\Z) | (?-i:FDCPA)
    leave (?:me|us|my \w+|our \w+) alone | (?:we're|we are|i'm|i am) done talking
    (?:be|is|make this|make that) (?:the|your) last \
        (?:(?:time|one|{_MESSAGES}) (?:you|(?:i|we) (?:ever )?(?:get|receive|hear))|(?:i|we) hear)
"""
_DO_NOT = either("do not | don't | dont | never | not to | must not")
_DO_NOT_DO_IT = rf"""
    {_DO_NOT} (?:ever )?{_CONTACTING} (?:(?:to|with|or \w+) )?(?:me|us|again|this|our|my|any\w*|here)
    (?<!you )(?<!we )(?<!i )(?:do not|don't|dont|never) {_CONTACTING}(?= ?[,.!]| or {_CONTACTING}|\Z)
    {_DO_NOT} (?:ever )?contact(?=\W*\Z) | (?:not|n't) (?:to )?be contacted
    {_DO_NOT} (?:ever )?send (?:me |us )?(?:any ?more|another|any further)
    {_DO_NOT} (?:ever )?send ... (?:{_MESSAGES}|anything) ?(?:again|any ?more|else|to (?:me|us)|(?=[.!]|\Z))
    (?:that you|you (?:are|will|should|may|must)|you're|please) (?:not|no longer|never) (?:to )?{_CONTACTING}
    no (?:more|further) {_MESSAGES}(?! (?:is |are )?(?:needed|necessary|required))
    (?:no|without) (?:further|more) (?:\w+ )?{_MESSAGES} (?:from|to|with)
    no {_MESSAGES},? (?:(?:and|or) |no ){{1,2}}{_MESSAGES}(?= ?[,.!]|\Z)
"""
_UNWILLING = r"(?:not|n't|dont|no longer|never) (?:want|wish|consent|authori[sz]e|permit)\w*"
_NOT_WANTED = rf"""
    {_UNWILLING} to (?:hear from|be (?:contacted|called|e-?mailed)|\
        (?:receive|get|see|read) (?:any|these|further|more|your|another|one more))
    {_UNWILLING} (?:any ?(?:more|further)|further|another|your) (?:{_MESSAGES}|of these)
    {_UNWILLING} (?:for )?(?:you|anyone)(?: \w+){{0,3}} {_CONTACTING}
    (?:not|n't|no longer) (?:have )?(?:permission|welcome|authori[sz]ed|allowed) to {_CONTACTING}
    (?:not interested in|done (?:receiving|getting)) ... (?:{_MESSAGES}|these)
    (?:never|not) hear\w* from you (?:\w+ )?(?:again|any ?more) | (?:revok|withdraw)\w* ... (?:consent|permission)
    (?:further|more|another) ... {_CONTACT}(?: \w+){{0,6}} (?:harassment|unwelcome|unwanted)
"""
_OFF_THE_LIST = r"""
    (?:remov|tak|delet|drop|strik|eras)(?:e|ing)? \
        (?:me|us|(?:my|our|this) (?:e-?mail|address|name|number|contact|details|company)\w*(?: \w+)?) \
        (?:from|off|out of)(?! (?:credit )?hold)
    (?:delete|lose|remove|forget) (?:my|our|this) (?:e-?mail address|address|number|contact) | block (?:me|this address)
    (?:me|us|wants?) (?:off|out) (?:of )?(?:your|this|the) (?:\w+ )?list | do[- ]not[- ](?:call|contact) list
    unsubscrib\w+ | opt(?:ing)?[- ](?:me |us )?out(?! of paper)
"""
_CONTACTAR = either("contact | escrib | llam | envi | mand | molest | comuni(?:c|qu)")
_IN_SPANISH = rf"""
    (?:dej(?:e|en|ar|a)|par(?:e|en|a)|cesen?) de (?:\w+ )?{_CONTACTAR}[ai]r\w* | cesen? (?:toda|todo|las?|los)
    no (?:me|nos) (?:vuelvan? a \w+|{_CONTACTAR}(?:e|en|a|an|es|as)) | no se comuniquen?
    (?:no (?:vuelvan?|vuelvas) a|favor de no) {_CONTACTAR}[ai]r\w* | dej\w+ en paz | (?:dar|den)\w* de baja
    no (?:quiero|queremos|deseo|deseamos) (?:recibir|que (?:me|nos)|ser contactad|mas (?:correos|mensajes|llamadas))\w*
    (?:elimin|borr|quit|saqu)\w+ ... de (?:su|sus|la) (?:lista|base)\w*
"""
_IN_CHINESE = r"""
    (?:不[要用必准得]|[別别勿]|停止)(?:再|[繼继][續续])?[^,。]{0,8}(?:[聯联][絡络繫系]|寄信|\
        [發发寄][^,。]{0,3}(?:[郵邮]件|信|[訊讯]息|消息)|打[電电][話话]|[來来][電电信]|[騷骚打][擾扰]|催|[煩烦]我|通知我|找我)
    退[訂订] | 取消[訂订][閱阅] | 不想再收到 | (?:名[單单]|列表).{0,3}(?:[移刪删]除|[刪删拿]掉)
"""
# "Don't call me before nine" and "e-mail me instead" choose a way to be reached; they do not end contact.
_ONLY_A_PREFERENCE = phrases(
    rf"""
    (?:{_CONTACTING}|use|try|send) ... instead | e-?mail is (?:fine|better|best) | on (?:weekends|my (?:cell|mobile))
    (?:and|but) keep ... (?:{_CONTACT}|send\w*|statements) | before (?:\d+|noon|\w+ ?[ap]\.?m)\w*
    after \d+(?! (?:warn|time|request|ask))\w*
    """
)
_NOT_A_DEMAND = ending(
    r"(?:not|n't|never|no)(?: (?:asking|telling|saying|want|need|have|mean|trying|you|to)){0,4}(?<!n't you)"
)
_CUES = (
    Cue(phrases(_END_IT + _DO_NOT_DO_IT + _NOT_WANTED + _OFF_THE_LIST + _IN_SPANISH), _NOT_A_DEMAND),
    Cue(fragments(_IN_CHINESE)),
)


def requests_to_stop(text: str) -> Iterator[re.Match[str]]:
    return (match for cue in _CUES for match in cue.matches(text) if not _ONLY_A_PREFERENCE.search(words_after(match)))
