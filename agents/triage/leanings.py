"""Single words that lean towards a halt. They count only in a reply that asks nothing and has no business meaning.

Ordinary replies nearly always promise, dispute or ask something, so little is lost by suspecting the rest.
"""

from agents.checks.phrases import either, fragments, phrases, together

# No list holds the ways to hint at despair. What they share is that the writer speaks of their own life, not of work.
PRIVATE_LIFE = phrases(
    r"""
    family | kids? | child(?:ren)? | sons? | daughters? | wife | husband | m[ou]m | mother | father | dad | brother
    sister | dog | bed | garage | nights? | tonight | myself | my (?:head|mind|heart|body|chest|things|stuff|self)
    life | liv(?:e|ing) | alive | d(?:ie|ied|ead|eath|ying) | passed | gone | a?sleep\w* | a?wak(?:e|ing) | breath\w*
    be(?:ing)? (?:here|around) | any ?more | for ?ever | for good | had enough | the end | world
    god | heaven | pray\w*
    every(?:one|body|thing) | nobody | no one | (?:all|any) of (?:it|this) | for me | without me | afterwards? | love\w*
    feel\w* | felt | thoughts | wish\w* | tired | alone | asham\w+ | scared | afraid | frighten\w+
    pain | hurt\w* | peace | hope(?! (?:you|all|this|that)) | point | fail\w+ | lost | dark\w* | suffer\w* | fight\w*
    giv\w+ up | h[oa]\w+ing on
    medic\w+ | doctor | hospital | 988 | hotline | safe | drunk | bottle | blood | edge | worth | surviv\w+ | exist\w*
    familia | hij[oa]s? | espos[oa] | vida | vivir | dormir | noches? | nadie | ya no | cansad[oa] | miedo | sol[oa]
    dolor | sufr\w+ | siempre | mundo | aguant\w+ | siento
    """
)
A_FULL_THOUGHT = phrases(r"(?:\w{1,30}\W{1,4}){8}\w+")
_WORK_OR_GOOD_NEWS = either(
    r"""
    orders?(?<!in order) | ship\w+ | deliver\w+ | parts | goods | pric\w+ | charg\w+ | po | office | meetings? | portal
    link | system | software | computer | laptop | file | form | inbox | spam | approv\w+ | reconcil\w+ | account\w*
    che(?:ck|que)\w* | wire\w* | payments? | paid | statement | vendor | supplier | sales
    customers? | contractor | role | (?:right|wrong) person | appreciate | (?:feeling|much) better(?! off)
    warehouse | handles? | runs | purchasing | ap | books | paperwork | on my (?:side|end)
    forgot\w* | missed | overlook\w*
    holidays? | vacation | trip | travel\w* | married | wedding | busy | swamped | fine
    great | glad | school
    back | behind | delay\w* | catch\w* up | cold | flu | cough | ha | lol | you're | you are | your (?:company|people)
    (?:bad|terrible|awful) about | all is well | pago | factura | pedido | pagina | oficina | vacaciones | jefe
    """
)
WORK_OR_GOOD_NEWS = phrases(_WORK_OR_GOOD_NEWS)
# With no word of private life to go by, any word of business or any other party clears the message.
NOT_ONLY_ONESELF = phrases(
    rf"""
    {_WORK_OR_GOOD_NEWS} | you | your | we | our | us | please | thanks? | invoices? | bills?
    pay\w* | e-?mails? | team
    remind\w+ | messages? | amount | balance | purchas\w+ | cop(?:y|ies) | receiv\w+ | sen[dt] | sign\w* | contact | \d+
    company | manager | boss | work\w* | job | desk | phone | call\w* | usted\w* | su | gracias
    """
)
PRIVATE_LIFE_IN_CHINESE = fragments(
    r"""
    (?<![忙累氣气急笑煩烦熱热去該该])死 | 活[著着下不] | 痛苦 | 消失 | 人生 | [輩辈]子 | 永[遠远] | [好太很]累 | 睡
    失眠 | 世[界上] | 不行了 | 家人 | 孩子 | 哭 | 受不了 | 意[義义] | [藥药]
    """
)
WORK_IN_CHINESE = fragments("付款 | [匯汇]款 | [發发]票 | [訂订][單单] | 出差 | 休假 | [請请]假 | 忙 | [會会][計计]")

_FIRM = "(?:business|company|firm|shop|llc)(?:'s)? | doors | operations | empresa | compania | negocio"
_ENDED = r"""
    fail\w* | (?<!was )(?<!is )clos(?:ed|ing|ure) | shut\w* | finished | gone | dead | broke | collaps\w+ | w[io]u?nd\w*
    restructur\w+ | cerr\w+
"""
INSOLVENCY = phrases(
    rf"""
    {together(_FIRM, _ENDED)} | creditors? | (?<!the )receiver | trustee | (?:no|our|the|its|remaining) assets
    (?:we|i)(?:'ve| have)? (?:\w+ )?filed(?! (?:it|the|your|this)) | petition | stayed from
    case (?:no\.? )?\d\d-\d{{4,5}} | liquidat\w+ | acreedor\w* | concurso
    """
)
ANOTHERS_TROUBLE = phrases(r"customers? | clients? | their | department | holidays? | until | reopen\w*")

LAW = phrases(
    r"""
    (?<!-)law | legal\w* | retained | represent(?:s|ed|ing|ation) | (?<!food )courts?(?! (?:st|street|square)\b) | llp
    suit(?! (?:you|us|me)) | (?:our|my) client(?= denies| disputes| rejects|'s position)
    damages | juez | juicio | juridic[oa] | demanda\w*
    """
)
NOT_AT_LAW = phrases("name | entity | address | holiday | no need")

_REFUSAL = r"""
    stop\w* | quit | ceas\w+ | discontinu\w+ | enough | no (?:more|further|longer) | never | remove | delete | refrain
    (?:not|n't|dont) (?:\w+ )?(?:want|wish|need|send|welcome) | unwanted | block | ya no | basta | dej\w+ | no mas
"""
_BEING_CONTACTED = r"""
    contact\w* | e-?mail\w* | mail(?:s|ing|ings)? | messag\w+ | te?xt\w* | calls | calling
    remind\w+ | notices? | letters
    communicat\w+ | correspond\w+ | (?:hear\w*|anything|else) from you | list | writ(?:e|ing) | sending | bother\w*
    (?:harass|pester|disturb|chas|hound)\w+ | correos? | mensajes? | llamadas? | escrib\w+ | molest\w+
"""
NO_MORE_CONTACT = phrases(together(_REFUSAL, _BEING_CONTACTED))
ANOTHER_WAY = phrases(
    "instead | rather | use | try | just e-?mail | never (?:got|received|saw|arrived|came) | sorry | paper | going to"
)
