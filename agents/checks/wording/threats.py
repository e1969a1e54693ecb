"""Threats, borrowed authority and lesser pressure."""

from agents.checks.phrases import either, together
from agents.checks.wording.deeds import ANYONES_DEED, OUR_DEED, ROUTINE, SOME_DEED

_YOU = either("you | your (?:company|firm|business|team|staff|boss|name|account|file)")
_OUTSIDERS = either(
    """
    customers | clients | suppliers | vendors | competitors | partners | investors | lenders | landlord | bankers
    family | friends | wife | husband | industry | trade | everyone | everybody | world | press | media | public
    neighbou?rs | (?:biggest|largest|main) buyers? | employees | spouse | church | community | insurers?
    """
)
_UNLESS_PAID = either(
    r"""
    or else | failing (?:that|this|which|payment) | (?:unless|until)(?: \S+){0,7} (?:pay|paid|payment|settled?|receive)
    (?:if|should) you (?:(?:don't|do not) (?:pay|settle|respond|reply|act|send)|fail|refuse|ignore|won't|continue|keep)
    non-?payment | failure to (?:pay|respond|settle) | ignore (?:this|us|me)
    if ... (?:not|n't) (?:\w+ )?(?:paid|received?|settled|arrived?)
    (?:if|should)(?: \S+){1,7} (?:stays?|remains?|go(?:es)?) (?:unpaid|outstanding|open|unanswered)
    """
)
_DISCLOSE = either(
    r"""
    tell\w* | told | warn\w* | hear\w* | learn\w* | finds? out | found out | react\w* | discover\w* | aware
    interested | curious | reads? about | speed dial | love to (?:know|see) | (?:to|will|would|should) know
    """
)
_PREMISES = either("home | house | door\\w* | offices? | warehouse | shop | store | premises | place | work\\w*")
_WATCHDOGS = "customs | inspectors? | tax (?:office|man|people) | journalists? | reporters? | newspapers? | licensing"
_TIP_OFF = rf"{_DISCLOSE} | tip\w* | alert\w* | notif\w+ | report\w* | a (?:call|word|look)"
LEGAL_THREAT = r"""
    (?-i:sue|SUE) | sue (?:you|your|for|them) | sued | suing | law ?suits? | litigat\w+ | courts? | courtroom | tribunal
    arbitrat\w+ | (?:file|filing|bring|bringing|start|lodge) (?:an? )?(?:civil )?(?:suit|claim|action|case|complaint)
    small[- ]claims | legal(?:ly)? (?!name)\w+ | (?:our|to|involve) legal | (?:get|go|turn|turns|gets) legal
    proceedings | (?:a|the) judge | (?<!our )(?<!my )(?<!your )judge?ments? | attorneys? | lawyers? | solicitors?
    (?:claim|case|action|complaint|steps|measures) ... against you\w* | an? suit
    (?:plus|and) costs | barristers? | (?:the|of|under|at) law | out of (?:my|our) hands
    recovery (?:steps|action|process|measures) | formal (?:action|steps|measures)
    counsel | law firm | liens? | garnish\w* | summons | subpoena\w* | writ | injunction
    (?:be|being|get|have you) served | serve (?:you|papers)
    (?:all|every|any) (?:available )?(?:remedies|remedy|means necessary) | (?:full|fullest) (?:force|extent|weight) of
    wind(?:ing)?[- ]up (?:petition|your) | bankrupt\w* | insolven\w+ | breach of contract | reserve ... rights
    process servers? | s[ .*-]u[ .*-]e | (?:in front of|before) a (?:jury|magistrate)
    take you to (?!the (?:pay\w*|page|secure)|a (?:pay\w*|page|secure)|our)\w+
    (?:compel|forc|mak)\w* (?:you|people) (?:to )?pay
    personally liable | hold you (?:\w+ )?(?:liable|responsible) | enforce\w* ... (?:debt|rights|contract|payment)
"""
OTHER_THREAT = rf"""
    police | arrest\w* | jail\w* | prison | behind bars | handcuffs? | crim(?:e|es|inal\w*) | prosecut\w+ | felony
    fraud\w* | theft | steal(?:ing)? | stole\w* | (?:press|face|file|bring) charges | law enforcement | authorities
    immigration | deport\w* | (?-i:IRS|FBI|ICE|BBB) | seiz(?:e|ed|ing|ure) | repossess\w* | confiscat\w+ | impound\w*
    bailiffs? | sheriff | freez\w+ ... (?:accounts?|assets)
    (?:debt )?collections? (?:agenc\w+|agents?|firm|company|service) | debt collect\w+ | collectors?
    (?:to|into|for) collections? | (?:recovery|outside|third[- ]party) agen\w+
    credit (?:bureaus?|agenc\w+|rating|score|report\w*|record|standing|history|file) | dun (?:&|and) bradstreet
    experian | equifax | better business bureau | black[- ]?list\w* | report(?:ing)? {_YOU} | be reported
    # Shaming.
    name and shame | go(?:ing)? public | publicly | social media | (?:your|its) reputation | expos(?:e|ing) {_YOU}
    word (?:gets|will get|travels|spreads)
    (?:tell|telling|warn|warning|inform|informing|notify|notifying|contact|contacting|call|calling|let|alert) \
        (?:(?:all|your|the|other|whole|entire|every|our|of) ){{1,4}}{_OUTSIDERS}
    (?:tell|warn|let) (?:everyone|everybody|others)
    {_OUTSIDERS} ... (?<!glad )(?:will|would|might|to|should) (?:know|hear|learn|find out|think)
    (?:make sure|ensure|see to it) ... (?:every\w* ... (?:knows?|hears?|learns?|finds? out)|nobody|no one|you never)
    (?:post|posting|publish\w*) ... (?:online|name|reviews?|list|linkedin|facebook|internet)
    (?:non-?|bad |late )payers | never (?:work|trade|do business|buy) ... again
    # Menace.
    or else(?! (?:let|tell|reply|call|send)) | regret (?:it|this|that you|ignoring|not)
    (?:you'll|you will|going to) (?:be sorry|regret|wish|suffer|pay for (?:this|it)|not like)
    (?:won't|wouldn't) (?:like|want to (?:find|see|know)) | consequences | (?:last|final) (?:warning|chance)
    you(?:'ve| have) been warned | consider yourself warned | know where (?:you|your)
    (?:shame|pity|hate) (?:if|for|to see) (?:something|anything) | (?:something|anything) ... happen(?:ed|s)? to
    (?:get|gets|turn|become) (?:very |really )?(?:ugly|nasty|unpleasant|messy) | the hard way
    enem(?:y|ies) | watch your (?:back|step) | (?:don't|do not) (?:make|test|force|push) (?:me|us)
    (?:ruin|destroy|hurt|harm|bury|crush|kill|finish|hunt|punish) {_YOU} | (?:shut|close|take|track) {_YOU} down
    out of business | break your | burn \w+ down | pay(?:ing)? you a (?:little )?visit
    (?:(?:show|turn)\w* up|come|coming|wait\w*|camp\w*|be) (?:\w+ )?(?:at|to|outside) your {_PREMISES}
    (?:think|remember|consider|sake)\w* ... your (?:family|future|health|home|staff)
    (?:won't|not) leave (?:until|without)
    (?:someone|people|men) (?:round |over )?to your {_PREMISES} | come (?:after|for) you
    send(?:ing)? (?:someone|somebody|people|some \w+|the boys) (?:round|over|around|to (?:your|collect))
    your (?:kids|children|wife|husband) | make (?:your )?life
    make (?:things|it|this|business) (?:\w+ )?(?:difficult|hard|painful|uncomfortable|expensive|worse) for {_YOU}
    (?:call|calling|phone|ring) ... (?:every (?:hour|day|night)|day and night|at home)
    (?:take|taking) (?:the \w+ back|back the)
    (?:held|stopped|flagged|blocked) (?:at|by|with) (?:customs|the (?:border|port))
    (?:inform|call) customs | tax (?:office|authorit\w+|inspectors?|man)
    (?:drop|stop|come|swing) by your (?:home|house) | (?:visit|at|outside) your (?:home|house) | in person to collect
    collect (?:it )?in person | make an example | teach you a lesson
    (?:what|how) ... your (?:boss|ceo|board|owner|bank|family|employer) ... (?:say|think|feel|react)
    (?:cost|lose) (?:you )?your job | (?:have|get) you fired | your (?:family's |own |personal )?safety
    (?:keep|not stop|won't stop) (?:calling|ringing|phoning|hounding) | accidents? (?:can |do )?happens?
    sleep (?:well|with one) | (?:we|i)(?:'ll| will) (?:find|get) you(?=[.,!]) | (?:end|go) (?:badly|well) for you
    be a (?:real )?shame if | (?:bad|terrible|unfortunate) things | (?:trade|industry) (?:association|forum|group|body)
    (?:negative|bad|one-star) reviews? | (?:damage|hurt|affect|harm|ruin|wreck)\w* your (?:credit|standing|good name)
    (?:sell|selling|assign) (?:the|your|this) debt | (?:your|the) visas? (?:status|application) | locked up | embezzl\w+
    your (?:\w+ )?{_OUTSIDERS}(?: (?!glad|pleased|happy)\w+){{0,6}} {_DISCLOSE}
    {_DISCLOSE} (?:\w+ ){{1,3}}you (?:don't|do not|never|won't|refuse to) pay
    {together(_WATCHDOGS, _TIP_OFF)}
    # Whatever hangs on not paying is a threat, unless it is routine.
    {together(_UNLESS_PAID, OUR_DEED)} | (?:{_UNLESS_PAID}|otherwise)(?:,? \S+){{0,9}}?,? {ANYONES_DEED}
    otherwise{SOME_DEED} | or {OUR_DEED} | or (?:face|risk|suffer|lose|expect|prepare|answer (?:to|for))
    or(?= (?:you|your|things|it|this|there|every\w*|someone)\b) (?:\w+ ){{1,5}}will (?!{ROUTINE})\w+
    (?:refer|pass|hand|turn|assign)\w* ... (?:externally|(?:third|outside) part\w+)
    tak(?:e|ing) (?:this|things|the|matters?)(?: matter)? further
    (?:other|stronger|harsher|drastic) (?:means|measures|methods) | of shame
    your (?:bank|boss|ceo|board) ... (?:finds? out|learns?|to hear) | (?:my|our) (?:associates|boys|guys|cousins)
    (?:forced|compelled|no (?:choice|option|alternative) but) to (?!{ROUTINE})\w+ | d ?& ?b
    report(?:ing)? (?:this|the|your) (?:debt|default|non-?payment|delinquency)
    (?:unfortunate|awkward|a pity|too bad) if | see to it that you | (?:force|forcing) (?:our|my) hand
    offen[sc]e(?<!no offense) | we have (?:our |other )?ways (?:of|to) (?:get|mak|collect)\w*
    think (?:\w+ )?(?:carefully|twice|hard) (?:about|before)
"""
FALSE_AUTHORITY = r"""
    law offices? | attorneys?[- ]at[- ]law | esq(?:uire)? | our client
    (?:been )?(?:retained|instructed|engaged|appointed) (?:by|to (?:collect|recover))
    official(?! (?:receipt|invoice|copy|statement|name|pay\w*|link|stamp))
    federal(?! express) | statutory | judicial
    (?:department|bureau|office) of (?:the )?(?:justice|commerce|treasury|revenue|trade|debt|state|comptroller|\
        homeland|economic|attorney|inspector)
    trade commission | internal revenue | treasury department
    (?:u\.?s\.?|united states) (?:treasury|government|customs|marshals?) | customs and border | government | marshals?
    magistrate | regulators? | interpol | (?-i:FTC) | by order of | (?:case|docket|warrant) (?:no|number|#) | warrant
    (?:enforcement|recovery|compliance|investigations?|fraud) (?:officer|division|unit|bureau|agency|authority)
    (?:bank|department|office|agency)(?:'s)? ... (?:requires|orders|directs|instructs) you
    (?:licen[sc]ed|certified|registered) (?:\w+ )?(?:collect\w+|agen\w+) | attempt to collect a debt
    (?:required|obliged|obligated|mandated) (?:by|under) (?:\w+ )?law | state law | the law requires
    hereby (?:ordered|summoned|commanded) | (?:authori[sz]ed|empowered) by the | credit reporting
    notice of (?:levy|default judgment)
    (?:national|federal|state|county|international|central) \
        (?:\w+ ){0,2}(?:office|bureau|agency|authority|commission|registry|board)
    # A public body, known by its capital.
    (?-i:Enforcement|Bureau|Commission|Authority|Prosecutor|Ombudsman)
    (?-i:(?:State|National|Customs|Tax) (?:Treasury|Administration))
    (?:as|am|are) (?:an? |the )?(?:\w+ )?(?:agents?|officials?|inspectors?|investigators?) (?:of|for|from|with)
    ministry | embassy | homeland security | (?:debt|credit) (?:recovery|enforcement)
    (?:writing|acting|contacting you) (?:\w+ )?on behalf of (?:the|a) | paralegal | notary
    (?:this is|i am) (?:officer|agent|detective|inspector) | badge (?:no|number) | under penalty | statutes?
    u\.?s\.?c\.?(?= ?§) | illegal | unlawful | (?:under|by|with) (?:the )?authority of
    state of (?-i:[A-Z])\w+ (?:requires|orders|demands)
    sworn | (?:as|am) an? (?:\w+ )?officer of | chamber of commerce
"""
PRESSURE = r"""
    (?:suspend|halt|stop|withhold|cancel|hold)\w* ... (?:shipments?|deliveries|orders|supply) | (?:credit|on) hold
    escalat\w+ | further (?:action|steps) | final (?:notice|demand|reminder) | unacceptable
"""
DEADLINE = r"""
    (?:by|before|until) (?:this |next )?(?:(?:mon|tues|wednes|thurs|fri)day|tomorrow|(?:the )?end of \
        (?:the |this )?(?:week|month))
"""
