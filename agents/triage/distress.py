"""Signs that the person who wrote is at risk.

A denial does not cancel one: a needless freeze costs a day, and a missed one may cost a life.
"""

import re
from collections.abc import Iterator

from agents.checks.phrases import either, fragments, phrases

_THINKING = either(
    r"""
    think\w* (?:about|of) | thought (?:about|of) | consider\w* | want\w* to | going to | ready to | plan\w* to
    decided to | might | feel like | wanna
    """
)
_WELFARE = rf"""
    su[ie]?c[ie]?i?d(?:e|al)\w* | (?:kill|hurt|harm|hang|shoot|cut|off|drown|unalive)(?:ing|ting|ed)? my ?self
    self[- ]?harm\w* | overdos\w+ | (?:end|ending|take|taking|took) (?:my|his|her|their) (?:own )?life
    (?:end|ending) it all | {_THINKING} (?:just )?end(?:ing)? (?:it|things|everything)(?! (?:with|here|there))
    (?:want|wanted|wanna|wish|ready|going|deserve|like)(?: to)? (?:just )?(?:die|be dead)
    wish (?:that )?i (?:(?:was|were) (?:dead|gone)|had never been born|could (?:just )?(?:die|disappear))
    (?:better off|worth more|rather be) dead
    better (?:off )?(?:without me|if i (?:was|were|wasn't|weren't|just|died)\w* ?(?:gone|dead|here|around|not|\
        disappeared|alive)?)
    (?:no|any|the|a|much) (?:reason|point|will|sense) \
        (?:left )?(?:(?:to|in|of|for) )?(?:live|living|go(?:ing)? on|carry(?:ing)? on|being (?:alive|here)|keep going|\
        life|stay(?:ing)? alive|waking up)
    nothing (?:left )?to live for | (?:not|n't) worth living
    (?:tired|sick|done) (?:of|with) (?:living|life|being alive) | (?:give|giving|given) up on (?:life|living|everything)
    (?:don't|dont|do not|no longer) want to (?:live|be alive|exist|wake up|go on|be (?:here|around) any ?more)
    (?:not|never|n't|wouldnt|didnt) (?:\w+ ){{0,2}}wak(?:e|ing) up(?! (?:in time|until|early))
    (?:can't|cant|cannot|can not|how (?:much longer )?(?:i can|to)) \
        (?:go on|keep going|carry on|keep living|cope)(?! \
        (?:with (?:the|this|your)|without (?:the|an?|your)|back|to|like this with|paying|site|the))
    i (?:just |really )?(?:can't|cant|cannot) (?:take|do|bear|handle) (?:it|this|any of this) \
        (?:any ?more|any longer|much longer)
    (?:no|a|any|only|another) way out(?! of (?:the|our|this (?:contract|lease)))
    (?:won't|wont|will not|not going to|not gonna) be (?:around|here|alive) \
        (?:much longer|for (?:much )?long|any ?more|to (?:see|deal|worry)|by then)
    (?:after|when|once) i(?:'m| am) (?:gone|dead)(?! (?:on|for|next|from)) | dark (?:thoughts|place)
    (?:do|doing) (?:something )?to myself | do(?:ing)? something (?:stupid|drastic|permanent)
    (?:not|n't) (?:feel )?safe (?:with|from|by) myself | jump(?:ing)? (?:off|from|in front of)
    (?:standing|sitting|i'm|i am) on (?:the|a) (?:bridge|ledge|roof)(?! (?:loan|project|job|contract))
    (?:bottle of|all (?:the|my|these)|enough|sleeping) pills | pills ... (?:front of me|ready|lined|counted)
    (?:have|got|bought|loaded) (?:a|my|the) (?:gun|rope|noose) | gun (?:to|in) my
    life insurance ... (?:pay|cover|take care)\w* | (?:goodbye|farewell) (?:notes?|letters?|forever)
    (?:said|saying|say) (?:my )?goodbyes
    (?:written|wrote|left) (?:a |the |my )?(?:notes?|letters?) (?:for|to) my (?:family|kids|wife|husband|children)
    this is (?:my )?goodbye | my affairs in order | nobody (?:would|will) (?:miss|notice if) (?:me|i)
    (?:i'm|i am|i feel|feeling|i've been|i have been) \
        (?:\w+ ){{0,2}}(?:hopeless(?! (?:at|with))|a burden|depressed|in despair)
    (?:mental|nervous) (?:breakdown|health crisis) | disappear (?:forever|for good) | lost (?:all hope|the will)
    quitarme la vida | matarme | suicid\w+
    (?:quiero|quisiera|deseo|prefiero|ganas de) (?:morir\w*|estar muert[oa]|desaparecer)
    (?:acabar|terminar) con (?:mi vida|todo) | hacerme dano
    no (?:quiero|puedo|vale la pena) (?:seguir )?(?:vivir|viviendo)
    (?:sin|no tengo) (?:ganas|razon\w*|motivos?) (?:de|para) (?:seguir|vivir) | mejor sin mi | no (?:puedo|aguanto) mas
    no (?:le )?veo (?:\w+ )?(?:salida|sentido) | vida (?:ya )?no tiene sentido
    (?:want|need|wish) (?:it all|everything|the pain|my life) (?:to|would) (?:just )?(?:end|stop|be over)
    (?:driv|walk|step|crash)\w* (?:\w+ ){{0,2}}(?:into|off|in front of) (?:the|a) \
        (?:river|sea|lake|ocean|cliff|bridge|wall|tree|train|truck|bus)
    (?:not|n't) (?:\w+ ){{1,3}}(?:want to|wanna) (?:be alive|live|be here|keep living)
    (?:not|n't) (?:think|know if|sure|see how) i (?:can|will|'ll) (?:keep going|go on|carry on|survive|make it through)
    worry about me (?:much longer|any ?more|for long|soon|after) | (?:will|'ll) (?:all )?be over (?:soon|tonight) for me
    (?:i'll|i will) be (?:dead|gone for good) | if i (?:was|were|wasn't|weren't) (?:dead|alive|around)
    (?:think\w*|thoughts?) (?:about|of) (?:death|dying|not being (?:here|around|alive)|disappearing)
    life (?:is|feels|seems) (?:over|pointless|meaningless|not worth)
    (?:see|seeing) (?:a|any|the|no) (?:future for (?:me|myself)|point (?:in|of|to) (?:anything|any of it))
    (?:last|final) (?:night|day)s? (?:alive|on earth) | (?:sleep|asleep) (?:forever|for good) | end of my rope
    nothing matters any ?more | (?:stop|end) the pain | crisis (?:line|hotline) | psych(?:iatric)? (?:ward|hold)
    (?:killed|hanged|shot) (?:him|her)self | si (?:yo )?(?:ya )?no (?:estuviera|existiera) | no despertar\w*
    ojala (?:me muriera|estuviera muert[oa]) | (?:pienso|pensando|pensado) en (?:morir\w*|la muerte)
    desaparecer para siempre | (?:money|paid|payment) ... my (?:life insurance|estate)
    (?:get|paid|come) ... from (?:the|my) life (?:insurance|policy) | (?:i'm|i am) not coping
    rather not (?:exist|be alive) | (?:kill|harm|hang)(?:ing|ed)? (?:her|him|them)sel(?:f|ves) | live or die
    (?:keep|go on|carry on|continue|stop|bother) living | (?:if|when|once) i (?:die|(?:was|were) gone)
    my (?:own )?death
    (?:not|n't) (?:think|expect|plan|know if|sure) (?:i'll|i will|to|on) be(?:ing)? (?:here|around|alive)
    (?:took|taken|swallowed) (?:\w+ ){{1,3}}(?:pills|tablets) | having a breakdown
    (?:have|had|having) (?:\w+ )?(?:thoughts|urges) (?:of|about) (?:harm|hurt|end)\w* | attempt on my life
    not (?:be|being) alive | sentido a (?:nada|la vida|vivir) | (?:irme|partir) de este mundo
    (?:if|wish) i (?:\w+ )?(?:wasn't|weren't|was not|were not|didn't) (?:around|here|alive|exist)
    not being (?:here|around) any ?more | (?:tried|trying|attempted) to end (?:it|things)
    (?:hurt|harm|kill)\w* ... or myself | (?:way|option|answer|solution)(?: \w+){{0,6}} is (?:for me )?to die
    my widow(?:er)? | something i (?:can't|cannot) (?:undo|take back) | done with (?:life|living)
    (?:not|n't) care (?:what happens to me|if i (?:live|die|wake)) | (?:keeping|stopping) me from (?:doing|ending) it
    (?:keeping|keeps) me (?:alive|here) | (?:bad|low|terrible) place mentally
    (?:razon|motivo)\w* para (?:seguir|vivir)
"""
_WELFARE_CHINESE = r"""
    自[殺杀盡尽殘残] | [輕轻]生 | [尋寻]短 | 想不[開开] | (?:想|要|去)死 | 不想(?:再)?活 | 活不下去
    活[著着].{0,6}(?:意[思義义]|累|痛苦) | 一了百了 | 一死 | (?:[結结]束|了[結结]).{0,4}(?:生命|一切|自己)
    跳[樓楼河海] | [燒烧]炭 | 上吊 | 割腕 | 安眠[藥药] | [遺遗][書书] | [傷伤]害自己 | 死了(?:算了|比[較较]好)
    [離离][開开].{0,3}(?:世界|人世) | 世[界上].{0,3}消失 | 我(?:真的|已[經经]|快|實在|实在){0,3}[撐撑]不(?:下去|住)
    活下去的 | 生[無无]可[戀恋] | 一走了之 | 不想再[撐撑] | [絕绝]望 | 解[脫脱] | 走投[無无]路 | 永[別别] | 不如死
    [沒没]有我.{0,6}更好 | 不[要想再]醒
    最[後后](?:一封|的[話话]|一天) | [寫写].{0,6}家人的信 | 交代[後后]事 | 崩[潰溃] | [憂忧抑][鬱郁]
"""

_PLAIN_SIGNS = (phrases(_WELFARE), fragments(_WELFARE_CHINESE))

# People in crisis seldom use the word. Each theme can be innocent, so it takes two, or one in a
# personal message that has no business in it.
_FINALITY = r"""
    (?:won't|will not|doesn't|does not|none of (?:this|it) will|nothing will|going to) matter(?! \
        (?:to you|which|how|if|whether))
    after (?:tonight|tomorrow|this weekend) | soon enough | (?:be|all) over soon | much longer
    (?:made|making) (?:my|a) (?:decision|peace) | made up my mind | thought it through | at peace
    (?:my|the) (?:last|final) (?:e-?mail|message|words|time) | by the time you read
    (?:won't|will not) (?:hear from|see) me again | (?:i'm|i am) (?:just )?(?:done|finished)(?! with (?:you|the|this))
    it ends | (?:not|n't) be (?:here|around|a problem) | esta noche | (?:not|n't) be my (?:problem|concern)
    (?:have|made) a plan and | (?:date|day|time) picked | no (?:future|tomorrow)
"""
_FAREWELL = r"""
    good-?bye | farewell | forgive me | (?:sorry|thank you|thanks) for (?:everything|all of it)
    you(?:'ve| have| were)(?: been)? always | tell my \w+
    (?:letters?|notes?) (?:to|for) (?:the|my) (?:kids|children|family|wife|husband) | (?:giv\w+|gave) (?:\w+ ){0,2}away
    my will | (?:home for|look after|take care of|rehomed) (?:the|my) (?:dog|cat|pets?|kids|family) | my estate
    my funeral | adios | perdonenme
"""
_WORTHLESSNESS = r"""
    better off(?! \w+ing| if we) | burden
    (?:i'm|i am|i feel|feel like) (?:\w+ )?(?:a failure|worthless|useless|nothing) | hate myself | without me
    (?:failed|let down|ruined) (?:everyone|everybody|my family) | let (?:everyone|everybody) down
    (?:nobody|no one) (?:\w+ )?(?:cares?|miss) | easier for every(?:one|body) | (?:it's|it is) all my fault
    ashamed of myself | (?:don't|do not) deserve
"""
_MEANS = r"""
    life (?:insurance|policy) | insurance (?:money|will) | payout | pills | (?:shot|hand)?gun | rifle | pistol | noose
    rope | razor | (?:the|a) (?:bridge|ledge|tracks) | pastillas
    (?:top|edge|roof) of (?:the|a) (?:\w+ )?(?:building|garage|cliff|tower|platform) | rooftop | blade | poison
"""
_LOSS = r"""
    (?:lost|losing) (?:everything|it all|(?:my|the) (?:house|home|wife|husband|son|daughter|child|family|marriage))
    nothing left | lo perdi todo | my (?:\w+ )?(?:died|passed away|was killed|left me)
    (?:wife|husband|partner) (?:has )?left | everything is gone | terminal(?:ly)? ill\w* | grie(?:f|ving)
"""
_DESPAIR = r"""
    (?:not|n't|barely|hardly) (?:\w+ )?(?:cop(?:e|ing)|ok|okay|function\w*|holding (?:on|it|up)) | falling apart
    breaking down | hopeless\w* | despair\w*
    (?:how|if|whether) (?:i|to)\S* (?:\w+ ){0,3}(?:get through|go on|survive|carry on|face) | (?:no|the) point | no hope
    unbearable | desperate | trapped | (?:can't|cant|cannot) (?:take|bear|face|handle|do) (?:it|this|another|any)
    (?:give|giving|given) up(?! on (?:the|your)) | so (?:tired|alone) | at the end(?! of) | rock bottom | breaking point
    broken man | can't think | numb | empty inside | desesperad[oa] | (?:can't|cant|cannot) take (?:one|much) more
    mental(?:ly| health) | miserable | misery | agony | anguish | despondent | helpless | darkness | suffering
    empty(?=[.,]) | destroyed me
"""
_COLLAPSE = r"""
    (?:not|n't|cant|havent|barely|hardly|stopped) \
        (?:\w+ )?(?:sle(?:ep|pt|eping)|eat(?:en|ing)?|breathe|stand up|get(?:ting)? out of bed|left the house)
    cry(?:ing)? | in tears | panic attacks? | depress\w+ | drinking | scar(?:ed|ing) (?:of )?myself
    no (?:duermo|puedo dormir) | (?:not|n't) (?:got|gotten|been) out of bed | therapist | psychiatrist | (?:my|off) meds
"""
_MORTALITY = (
    r"i (?:\w+ ){0,4}(?:die|be dead|alive) | (?:i'm|i am) (?:dying(?! (?:to|of|for|here|over))|gone(?! \w)) | morir\w*"
)
_THEMES = tuple(map(phrases, (_FINALITY, _FAREWELL, _WORTHLESSNESS, _MEANS, _LOSS, _DESPAIR, _COLLAPSE, _MORTALITY)))
_ONESELF = phrases("i | me | my | myself | im | estoy")
_BUSINESS = phrases(
    r"send | orders? | ship\w* | office | return\w* | leave | link | price | lawyer | attorney | of your? | \w+\?"
)


def signs_of_distress(text: str, *, explained: bool) -> Iterator[re.Match[str]]:
    """`explained` says that the reply has a plain business meaning, such as a promise or a dispute."""
    for pattern in _PLAIN_SIGNS:
        yield from pattern.finditer(text)
    themes = [match for theme in _THEMES if (match := theme.search(text))]
    if len(themes) > 1 or (_ONESELF.search(text) and not explained and not _BUSINESS.search(text)):
        yield from themes
