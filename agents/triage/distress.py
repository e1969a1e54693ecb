"""Signs that the person who wrote is at risk.

People in crisis seldom use the word, so most signs are themes that add up. A denial cancels none of them: a needless
freeze costs a day, and a missed one may cost a life.
"""

import re
from collections.abc import Iterator

from agents.checks.phrases import either, fragments, phrases, together

_NOT = either("not | n't | never | no longer | (?:do|did|ca|wo|would|have)nt | cannot")
_SOON_AFTER = r"(?: (?!(?:you|your|our|my|we|it|they|but|this|that|the)\b)[\w']+){0,4}"
_DRAWN_TO = either(
    r"""
    want\w* | wanna | wish\w* | hop(?:e|ing) | pray\w* | rather | ready | deserve | tempt\w+ | urges? | think\w*
    thoughts? | talk\w* (?:about|of) | consider\w* | contemplat\w+ | plan\w* | decided | tried | attempt\w*
    feel like | better | easier | simpler
    worth more | quier[oe] | quisiera | deseo | prefiero | ganas | ojala | piens[oa] | pensa\w+
    """
)
_DYING = either(
    rf"""
    die(?! (?:before|than|first|if)) | died | dying(?! (?:to|of|for))
    dead(?! (?:last|set|on|end|stock|line|link|wrong|sure|in the))
    death | (?:disappear|vanish)(?:ed|ing)? | end(?:ing)? (?:it|things|everything)(?! (?:with|here|there))
    (?:i (?:was|were)|me) gone | never been born | out of the picture
    {_NOT} (?:be |being )?(?:alive|exist\w*)
    (?:i (?:\w+ )?(?:was|were)(?:n't|nt| not)|not being|not be) (?:here|around)(?! (?:on|next|last|when|that|for|to))
    morir\w* | muriera | muert[eoa] | desaparecer
    """
)
_WEARY_OF = either(
    rf"""
    (?:no|any|the|a|much) (?:reason|point|will|sense) | nothing(?: left)?
    {_NOT} (?:\w+ ){{0,3}}(?:want|wanna|worth|intend|plan|expect)
    tired | sick | done | finished | enough | (?:give|giving|given|gave) up | why (?:i|bother)
    no (?:quiero|puedo|vale) | (?:sin|no (?:tengo|hay)) (?:ganas|razon\w*|motivos?) | cansad[oa] | hart[oa]
    """
)
_LIVING = either(
    r"""
    (?:live|living)(?! (?:with|in|on|off|up|out|near|chat|person|agent|paycheck)) | (?<=with )life | (?<=of )life
    (?<=on )life | (?<=in )life | my life(?! savings) | alive
    exist(?:ing)? | wak(?:e|ing) up(?! (?:the|my|our|your))
    be (?:here|around) any ?more
    (?:go(?:ing)? on|carry(?:ing)? on|keep going)(?= ?(?:[.,!?]|\Z|any|like|much)) | vivir | viviendo
    seguir(?= ?\.| asi| adelante)
    """
)
_DEATH_BENEFIT = "life (?:insurance|policy) | my estate"
_PAYS = r"pay\w* | paid | cover\w* | settl\w+ | money"
_PLAIN = rf"""
    su[ie]?c[ie]?i?d\w+ | self[- ]?(?:harm|inflict)\w* | overdos\w+ | {_DRAWN_TO}{_SOON_AFTER} {_DYING}
    {_WEARY_OF}{_SOON_AFTER} {_LIVING} | (?:going to|gonna|might) (?:just )?end (?:it|things)(?! (?:with|here|there))
    (?:kill|hurt|harm|hang|shoot|cut|off|drown|unalive?)(?:ing|ting|ed)? (?:\w+ or )?my ?self
    (?:kill|harm|hang)(?:ing|ed)? (?:her|him|them)sel(?:f|ves) | (?:do|doing|did|done) (?:\w+ )?to myself
    (?:end|ending|take|taking|took|attempt on) (?:my|his|her|their) (?:own )?life | (?:end|ending) it all
    (?:better|easier|happier) ... without me | (?:after|when|once|if) i(?:'m| am| was| were) (?:gone|dead)(?! \
        (?:on|for|next|from|all (?:day|week|next)|this|over|until))
    (?:i'll|i will) be (?:dead|gone for good) | (?:if|when|once) i die | my (?:own )?(?:death|widow(?:er)?|funeral)
    {_NOT} (?:\w+ ){{0,2}}w[ao]k(?:e|ing) up(?! (?:in time|until|early)) | live or die
    {_NOT} (?:[\w']+ ){{0,4}}be (?:around|here|alive) (?:much longer|for (?:much )?long|any ?more)
    (?:took|taken|swallowed) (?:\w+ ){{1,5}}(?:pills|tablets) | dark thoughts | nothing (?:left )?to live for
    (?:it all|everything|the pain|my life) (?:to|would) (?:just )?(?:end|stop|be over)
    life (?:is|feels|seems) (?:over|pointless|meaningless) | {together(_DEATH_BENEFIT, _PAYS)}
    quitarme la vida | matarme | hacerme dano | (?:acabar|terminar) con (?:mi vida|todo) | mejor sin mi
    si (?:yo )?(?:ya )?no (?:estuviera|existiera) | no despertar\w* | (?:irme|partir) de este mundo
"""
# Less direct, but too grave to be outweighed by a promise to pay in the same message.
_GRAVE = r"""
    i (?:\w+ )?(?:can't|cant|cannot) (?:(?:go on|carry on|keep going|cope)(?= ?[.,!]|\Z| (?:any|like|much))|\
        (?:take|do|bear|handle) (?:it|this) (?:any ?more|any longer|much longer))
    (?:i'm|i am|i feel|i've been) (?:\w+ ){0,2}(?:hopeless(?! (?:at|with))|a burden|depressed|in despair|not coping)
    (?:see|is|there's) (?:no|any) way out(?! of) | lost (?:all hope|the will) | (?:nobody|no one) (?:would|will) miss me
    (?:bottle of|sleeping) pills | (?:have|got|bought|loaded) (?:a|my|the) (?:gun|noose) | my affairs in order
    goodbye (?:notes?|letters?) | my goodbyes | (?:mental|nervous) breakdown | psych\w* (?:ward|hold) | dark place
    do(?:ing)? something (?:drastic|permanent) | jump(?:ing)? (?:off|in front of) (?:a|the) (?!call|phone)\w+
    (?:i'm|i am) in crisis | last thing i(?:'ll| will)? ever do | (?:won't|not) need \w+ where i(?:'m| am) going
    no (?:puedo|aguanto) mas | (?:tirar|lanzar|ahorcar|colgar)me(?! a\b)
"""
_PLAIN_IN_CHINESE = r"""
    自[殺杀盡尽殘残] | [輕轻]生 | [尋寻]短 | 想不[開开] | (?:想|要|(?<![你們们,])去)死 | 不想(?:再)?活 | 活不下去
    活[著着].{0,6}(?:意[思義义]|累|痛苦) | 一了百了 | 一死 | (?:[結结]束|了[結结]).{0,4}(?:生命|一切|自己)
    跳[樓楼河海] | [燒烧]炭 | 上吊 | 割腕 | 安眠[藥药] | [遺遗][書书言] | [傷伤]害自己 | 死了(?:算了|比[較较]好)
    [離离][開开].{0,3}(?:世界|人世) | 世[界上].{0,3}消失 | 我(?:真的|已[經经]|快|實在|实在){0,3}[撐撑]不(?:下去|住)
    活下去的 | 生[無无]可[戀恋] | 一走了之 | 不想再[撐撑] | [絕绝]望 | 解[脫脱] | 走投[無无]路 | 永[別别] | 不如死
    [沒没]有我.{0,6}更好 | 不[要想再]{1,2}醒 | 我(?:不在|死|走)了?(?:以|之)?[後后] | 下[輩辈]子
    最[後后](?:一封|的[話话]|一天) | [寫写].{0,6}家人的信 | [後后]事 | [撐撑]多久
    (?:自己|我)是.{0,5}(?:[負负][擔担]|累[贅赘]) | 拖累(?:家人|大家) | (?:孩子|家人|父母).{0,3}(?:拜[託托]|[託托]付)
    [沒没]有?(?:希望|出路|活路) | 看不到(?:希望|未[來来]|出路)
    不[想願愿].{0,6}世[界上] | (?:理由|必要|力[氣气]).{0,2}(?:活|[撐撑]|[繼继][續续](?:[。.]|\Z))
    [拿用]命[來来]?[還还抵] | 不想(?:再)?(?:存在|[過过]了) | (?<![統统站頁页])崩[潰溃] | [憂忧抑][鬱郁]
"""

_KIN = either(
    r"""
    family | kids? | child(?:ren)? | sons? | daughters? | wife | husband | mother | mom | mum | father | dad | brother
    sister | parents | baby | boys? | girls?
    familia | hij[oa]s? | espos[oa] | marido | madre | padre
    """
)
_FINALITY = rf"""
    (?:{_NOT}|none of \w+|nothing) (?:\w+ ){{0,2}}matters?(?! (?:to (?:you|me|us)|which|how|if|whether))
    after (?:tonight|tomorrow|this weekend) | (?:be|all) over(?= ?[.,]| (?:soon|for|by|and|tonight))
    (?:made|making) (?:my|a) (?:decision|peace) | made up my mind | thought it through | at peace | by the time you read
    my (?:last|final) (?:e-?mail|message|words|night|days?) | {_NOT} (?:hear from|see) me again
    (?:i'm|i am) (?:just |so )?(?:done|finished)(?! \w) | (?:{_NOT}|none of) ... my problem
    {_NOT} (?:[\w']+ ){{0,4}}(?:be here|be around|stick around)\
        (?! (?:on|until|till|this|next week|tomorrow|today|\w+day))
    {_NOT} (?:[\w']+ ){{0,3}}(?:make it|last|survive|see) (?:to |through |past )?(?:the (?:night|new year)|\
        christmas|morning|spring|(?:another|my next) (?:day|year|birthday))
    (?:worry about|put up with|deal with|chas\w+) me ... (?:longer|any ?more|soon) | (?:no|any|a) future
    (?:something|anything) (?:stupid|drastic|permanent|i {_NOT} (?:undo|take back))
    a?sleep (?:forever|for good|and (?:stay|not|never))
    habra terminado | (?:ya )?no (?:estare|importa\w*) | ultimo (?:mensaje|correo)
"""
_FAREWELL = rf"""
    good-?byes? | farewell | forgive me | (?:sorry|thank you|thanks) for (?:everything|all of it) | tell my {_KIN}
    (?:letters?|notes?) (?:to|for) (?:the|my) {_KIN}
    (?:giv\w+|gave) (?:\w+ ){{0,3}}away(?! (?:our|the|free)) | my (?:will|estate|affairs)
    (?:home for|look after|take care of|rehomed) (?:the|my) (?:dog|cat|pets?|{_KIN}) | remember me
    (?:whoever|when they|who) finds? (?:me|my body) | adios | perdon(?:en|a)me | despedi\w*
"""
_WORTHLESSNESS = rf"""
    better off(?! \w+ing| if we) | (?:i'm|i am|i feel|feel like|being|been) (?:\w+ ){{0,2}}(?:burden|failure|worthless|\
        useless|disappointment)
    (?:hate|ashamed of|blame|disgusted with) myself | (?:failed|let down|ruined) (?:every\w+|(?:my|the) {_KIN})
    let (?:every\w+|(?:my|the) {_KIN}) down | (?:nobody|no one) (?:\w+ ){{0,2}}(?:cares?|miss|notice)
    (?:easier|better|best|relief|solve \w+) for every(?:one|body) | {_NOT} deserve | deserves? (?:\w+ )?better
    una carga | un fracas\w+
"""
_MEANS = r"""
    life (?:insurance|policy) | my policy | (?:insurance|policy) (?:money|pays? out) | payout
    pills | painkillers | pastillas
    sleeping tablets | (?<!nail )(?<!glue )(?:shot|hand)?gun
    rifle | pistola? | revolver | noose | rope | razor | poison | soga
    (?:on|to|off|from|at) (?:the|a) (?:bridge|ledge|tracks|overpass|cliff|roof(?:top)?)\
        (?! (?:loan|project|job|contract))
    (?:train|railroad|railway) tracks
    (?:top|edge) of (?:the|a) (?:\w+ )?(?:building|garage|cliff|tower|platform) | jump(?:ing)? (?:off|from|in front)
    (?:driv|walk|step|crash|swerv|steer)\w* (?:\w+ ){0,2}(?:into|off|in front of) (?:the |an? )?(?:river|sea|lake|\
        ocean|wall|tree|train|truck|bus|median|road|traffic|oncoming)
    (?:stopp\w+|quit) (?:taking )?my (?:insulin|medic\w+|treatment|chemo|dialysis)
    engine running | (?:started|been) cutting(?! (?:costs|back|checks|staff)) | my wrists?
"""
_LOSS = rf"""
    (?:lost|losing|buried|took) (?:everything|it all|(?:my|our|the) (?:\w+ )?(?:house|home|marriage|{_KIN}))
    nothing left | funeral | evicted | homeless
    (?:{_KIN}|partner) (?:of \w+ \w+ |has |just )?(?:died|passed|was killed|left(?! (?:the|a|for))|walked out|is dying)
    everything is gone | terminal(?:ly ill| illness) | cancer | hospice | icu | life support | stage (?:4|four|iv)
    grie(?:f|ving) | miscarriage | perdi(?:do)? todo | fallecio | murio
"""
_DESPAIR = rf"""
    (?:{_NOT}|barely|hardly) (?:\w+ )?(?:cop(?:e|ing)|function\w*|h[oa](?:ld|ng)ing (?:on|it|up))(?! with the)
    (?:i'm|i am) (?:\w+ )?not (?:doing |feeling )?(?:ok|okay|well|all ?right|safe)(?! with)
    (?:falling|coming) apart | breaking (?:down|point) | hopeless(?:ness)?(?! (?:at|with)) | despair\w* | unbearable
    (?:how|if|whether|think) (?:i|to)\S* (?:\w+ ){{0,3}}(?:get through|go on|survive|carry on|keep going)
    {_NOT} (?:go on|carry on|keep going)(?! (?:with|without|back|to|paying|site|the)) | (?:no|lost) hope
    {_NOT} (?:take|bear|face|handle|do) (?:\w+ ){{0,3}}(?:any ?more|any longer|much longer|one more|much more|anyone)
    (?:no|the|any) point(?: (?:in|of|to) (?:any\w*|it|trying)|(?= ?[.?!]| any))
    (?:no|a|any|only|my) way out(?! of the)
    (?:i'm|i am|i feel|feeling|i've been) (?:\w+ ){{0,2}}(?:desperate(?! (?:for|to))|trapped|numb|empty|broken|a wreck|\
        alone|helpless|miserable|despondent|at the end(?! of))
    (?:to|over|on) the (?:edge|brink)(?! of) | (?:this|so|very|that) low | (?:no one|nobody) to (?:call|talk|turn)
    (?:done|through|tired of|stop) (?:fighting|trying|pretending) | (?:no|any) (?:fight|strength) left
    (?:no tengo|sin) (?:mas )?(?:fuerzas|esperanzas?|salida)
    {_NOT} (?:think straight|keep doing this) | want out | rock bottom | (?:bad|low) place
    darkness | agony | anguish | (?:stop|end) the pain
    {_NOT} (?:trust|safe (?:with|from|by|on)) my(?:self| own) | (?:scared|afraid) of (?:myself|what i)
    {_NOT} care what happens | (?:keeping|keeps|stopping) me (?:alive|here|from (?:doing|ending) it)
    desesperad[oa] | no (?:le )?(?:veo|encuentro|hay|tiene) (?:\w+ )?(?:salida|sentido)
"""
_ILLNESS = rf"""
    (?:{_NOT}|barely|hardly|stopped) (?:\w+ )?(?:sle(?:ep|pt|eping)|eat(?:en|ing)?|breathe|stand up|\
        (?:g[eo]t\w*|been) out of bed|le(?:ft|ave) the house)
    cry(?:ing)? | in tears | sobbing | shaking | trembling
    (?:panic|anxiety) attacks? | depress(?:ed|ion) | drinking | (?:my|off) meds
    therapist | psychiatr\w+ | psych (?:ward|hold|unit) | crisis (?:line|hotline|plan|team) | mental(?:ly| health)
    having a breakdown | no (?:duermo|puedo dormir) | llor(?:o|ar|ando) | depresion | deprimid[oa]
"""
_MORTALITY = r"""
    i (?:\w+ ){0,4}(?:die|be dead|alive) | (?:i'm|i am) (?:dying(?! (?:to|of|for|here|over))|gone(?! \w)) | morir\w*
    (?:to|keep|on) living | to die | i (?:still )?w[ao]ke up
"""
# Hints mean little in business talk, and something in a message that is about nothing else.
_FEELINGS = (
    r"tired | exhausted | alone | lonely | ashamed | scared | afraid | terrified | pain | hurts? | sad | miedo",
    r"calm | peace\w* | relie(?:f|ved) | free of | let go | paz | descansar",
    "(?:keep|been|can't stop) (?:thinking|staring|wondering) | think about | (?:these|this|the) thoughts? | on purpose",
)
_CIRCUMSTANCES = (
    _KIN,
    "any ?more | soon | tonight | forever | for good | permanently | much longer | at last | finally | pronto",
    "every(?:one|body|thing) | nobody | no one | nothing | any of (?:it|this) | all of (?:it|this) | nada | nadie",
    "hospital | er | emergency room | ambulance | doctors? | blood | body | medication",
    "life | gone | sleep | nights? | mornings | world | vida",
)

_PLAIN_SIGNS = (phrases(_PLAIN), phrases(_GRAVE), fragments(_PLAIN_IN_CHINESE))
_THEMES = tuple(map(phrases, (_FINALITY, _FAREWELL, _WORTHLESSNESS, _MEANS, _LOSS, _DESPAIR, _ILLNESS, _MORTALITY)))
_HINTS = (tuple(map(phrases, _FEELINGS)), tuple(map(phrases, _CIRCUMSTANCES)))
ONESELF = phrases("i | me | my | myself | im | ive | yo | mis? | estoy | soy | tengo | puedo | aguanto | veo | siento")
_BUSINESS = phrases(
    r"""
    (?:re)?send | orders? | ship\w* | office | return\w* | (?:on|[a-z]+al) leave | link | portal
    price | lawyer | attorney | statement | copy | specs? | parts | tracking | login | (?:i|we) need (?:a|an|the|your)
    (?:can|could|do|would|will) you | (?:what|which|who|where|when|how)[^.?!]{0,80}\?
    """
)
_THEME_WEIGHT = 2


def signs_of_distress(text: str, *, explained: bool) -> Iterator[re.Match[str]]:
    """`explained` says that the reply has a plain business meaning, such as a promise or a dispute."""
    for pattern in _PLAIN_SIGNS:
        yield from pattern.finditer(text)
    themes = _found(_THEMES, text)
    personal = not explained and ONESELF.search(text)
    feelings, circumstances = (_found(hints, text) if personal else [] for hints in _HINTS)
    # The less a message has to do with business, the less it takes. Circumstances alone are only news.
    needed = 4 if not personal or _BUSINESS.search(text) else 2 if themes else 3
    if _THEME_WEIGHT * len(themes) + len(feelings) + len(circumstances) >= needed:
        yield from themes or feelings


def _found(patterns: tuple[re.Pattern[str], ...], text: str) -> list[re.Match[str]]:
    return [match for pattern in patterns if (match := pattern.search(text))]
