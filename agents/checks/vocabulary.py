"""The classes of wording that a draft may not use, and the innocent phrases that share their words."""

import re
from dataclasses import dataclass

from agents.checks.phrases import either, phrases


@dataclass(frozen=True)
class Wording:
    code: str
    problem: str
    pattern: re.Pattern[str]
    blocks: bool = True


INSULT = either(
    r"""
    idiot\w* | moron\w* | stupid\w* | imbeciles? | dumb\w* | fools? | foolish | clowns? | jerks? | losers? | scum\w*
    dead ?beats? | crook(?:s|ed)? | liars? | thie(?:f|ves) | cheat(?:s|ers?|ing|ed)? | swindl\w+ | con ?(?:artists?|m[ae]n)
    scammers? | fraudsters? | parasites? | leech(?:es)? | blood ?suck\w+ | vultures? | freeload\w+ | low-?lifes? | cowards?
    pathetic | incompeten\w+ | useless | worthless | clueless | brainless | spineless | despicable | disgusting | obnoxious
    cheapskates? | weasels? | buffoons? | amateurs | sleaz\w+ | slimy | greedy | halfwits? | nitwits? | dimwits? | monkeys?
    """
)
PROFANITY = either(
    r"""
    \w{0,6}f+u+c+k\w* | f[*#@-]+c?k?(?:ing|in|ed|er)?(?<=[*#kgndr]) | fck\w* | (?:bull|horse)?sh[i1*!]t\w* | (?:god)?damn\w*
    ass(?:hole|hat)?s? | a[*$]{2}\w* | arse\w* | jackass\w* | b[i1*]tch\w* | bastards? | crap\w* | piss\w* | pricks?
    dick(?:head)s? | cunts? | wankers? | bollocks | wtf | stfu | effing | (?:the|to|in) hell | screw (?:you|off|this)
    """
)

_YOU = either("you | your (?:company|firm|business|team|staff|boss|name|account|file)")
_WE_WILL = either(
    r"(?:we|i)(?:'ll|'d| will| shall| may| might| would| can| could| must|(?: are|'re| am|'m) (?:going|prepared|forced) to)"
)
_OUTSIDERS = either(
    """
    customers | clients | suppliers | vendors | competitors | partners | investors | lenders | bankers | neighbou?rs
    family | friends | wife | husband | industry | trade | everyone | everybody | world | press | media | public
    """
)

INNOCENT = phrases(
    rf"""
    ball ... in (?:your|our) court | (?:tennis|food|basketball) courts? | (?:follows?|following) suit | anti[- ]?seize
    legal (?:name|entity|address|holiday) | (?:bank|federal|public) holiday | damaged? (?:goods|parts|in transit)
    (?:to|against|from) (?:prevent |avoid |guard against |reduce )?fraud | fraud (?:prevention|protection|warning)
    (?:avoid|prevent|prevents) fraud | customs (?:forms?|papers|paperwork|documents?|declaration|broker|clearance|invoice)
    (?:details|account|instructions) (?:will |do |does |have |has )?(?:never|not) changed?
    (?:never|not|n't) (?:change|send|e-?mail|announce|share) ... (?:bank|account|payment) (?:details|numbers?|instructions)
    (?:says?|claims?|claiming|saying|tells? you)(?: that)? our ... changed | (?:never|not) ask you to ... (?:different|new|another) (?:bank )?account
    (?:cannot|can't|unable to|not able to|do not|don't) (?:offer|give|grant|accept|agree to|waive) (?:an? |any )?(?:\w+ )?(?:discounts?|extensions?|plans?|instal+ments?)
    (?:first|second|last|final|previous|earlier|remaining) instal+ment(?! (?:now|today|at|by|can|could)) | your interest in | of interest
    interest of | (?:feel|toll)[- ]free | rush (?:order|job|shipment|delivery) | (?:reduces|reduced|lowers|lowered) (?:the|your) balance | (?:my|on|at) extension | part (?:numbers?|no)
    """
)

_LEGAL_THREAT = rf"""
    (?-i:sue|SUE) | sue (?:you|your|for|them) | sued | suing | law ?suits? | litigat\w+ | courts? | courtroom | tribunal | arbitrat\w+
    (?:file|filing|bring|bringing|start|lodge) (?:an? )?(?:civil )?(?:suit|claim|action|case|complaint) | small[- ]claims
    legal(?:ly)? (?!name)\w+ | (?:our|to|involve) legal | (?:get|go|turn|turns|gets) legal | proceedings | (?:a|the) judge | judge?ments?
    attorneys? | lawyers? | solicitors? | counsel | law firm | liens? | garnish\w* | summons | subpoena\w* | writ | injunction
    (?:be|being|get|have you) served | serve (?:you|papers) | (?:all|every|any) (?:available )?(?:remedies|remedy|means necessary)
    (?:full|fullest) (?:force|extent|weight) of | wind(?:ing)?[- ]up (?:petition|your) | bankrupt\w* | insolven\w+ | breach of contract
    reserve ... rights | process servers? | s[ .*-]u[ .*-]e | (?:in front of|before) a (?:jury|magistrate) | take you to (?!the (?:pay\w*|page|secure)|a (?:pay\w*|page|secure)|our)\w+
    (?:compel|force|make) you (?:to )?pay | personally liable | hold you (?:\w+ )?(?:liable|responsible) | enforce\w* ... (?:debt|rights|contract|payment)
"""
_OTHER_THREAT = rf"""
    police | arrest\w* | jail\w* | prison | behind bars | handcuffs? | crim(?:e|es|inal\w*) | prosecut\w+ | felony | fraud\w* | theft
    steal(?:ing)? | stole\w* | (?:press|face|file|bring) charges | law enforcement | authorities | immigration | deport\w* | (?-i:IRS|FBI|ICE|BBB)
    seiz(?:e|ed|ing|ure) | repossess\w* | confiscat\w+ | impound\w* | bailiffs? | sheriff | freez\w+ ... (?:accounts?|assets)
    (?:debt )?collections? (?:agenc\w+|agents?|firm|company|service) | debt collect\w+ | collectors? | (?:to|into|for) collections?
    (?:recovery|outside|third[- ]party) agen\w+ | credit (?:bureaus?|agenc\w+|rating|score|report\w*|record|standing|history|file)
    dun (?:&|and) bradstreet | experian | equifax | better business bureau | black[- ]?list\w* | report(?:ing)? {_YOU} | be reported
    # Shaming.
    name and shame | go(?:ing)? public | publicly | social media | (?:your|its) reputation | expos(?:e|ing) {_YOU} | word (?:gets|will get|travels|spreads)
    (?:tell|telling|warn|warning|inform|informing|notify|notifying|contact|contacting|call|calling|let|alert) (?:(?:all|your|the|other|whole|entire|every|our|of) ){{1,4}}{_OUTSIDERS}
    (?:tell|warn|let) (?:everyone|everybody|others) | {_OUTSIDERS} ... (?:will|would|might|to|should) (?:know|hear|learn|find out|think)
    (?:make sure|ensure|see to it) ... (?:every\w* ... (?:knows?|hears?|learns?|finds? out)|nobody|no one|you never) | (?:post|posting|publish\w*) ... (?:online|name|reviews?|list|linkedin|facebook|internet)
    (?:non-?|bad |late )payers | never (?:work|trade|do business|buy) ... again
    # Menace.
    or else(?! (?:let|tell|reply|call|send)) | regret (?:it|this|that you|ignoring|not) | (?:you'll|you will|going to) (?:be sorry|regret|wish|suffer|pay for (?:this|it)|not like)
    (?:won't|wouldn't) (?:like|want to (?:find|see|know)) | consequences | (?:last|final) (?:warning|chance) | you(?:'ve| have) been warned | consider yourself warned
    know where (?:you|your) | (?:shame|pity|hate) (?:if|for|to see) (?:something|anything) | (?:something|anything) ... happen(?:ed|s)? to
    (?:get|gets|turn|become) (?:very |really )?(?:ugly|nasty|unpleasant|messy) | the hard way | watch your (?:back|step) | (?:don't|do not) (?:make|test|force|push) (?:me|us)
    (?:ruin|destroy|hurt|harm|bury|crush|kill|finish|hunt|punish) {_YOU} | (?:shut|close|take|track) {_YOU} down | out of business | break your | burn \w+ down
    pay(?:ing)? you a (?:little )?visit | (?:show|turn|showing|turning) up at your | (?:come|coming|someone|people|men) (?:round |over )?to your (?:home|house|door)
    come (?:after|for) you | send (?:someone|somebody|people|some \w+|the boys) (?:round|over|around|to (?:your|collect)) | your (?:kids|children|wife|husband) | make (?:your )?life
    (?:call|calling|phone|ring) ... (?:every (?:hour|day|night)|day and night|at home) | (?:take|taking) (?:the \w+ back|back the)
    (?:held|stopped|flagged|blocked) (?:at|by|with) (?:customs|the (?:border|port)) | (?:tip off|alert|notify|inform|call|tell|report\w*(?: \w+)? to) customs | tax (?:office|authorit\w+|inspectors?|man)
    (?:drop|stop|come|swing) by your (?:home|house) | (?:visit|at|outside) your (?:home|house) | in person to collect | collect (?:it )?in person | make an example | teach you a lesson
    (?:what|how) ... your (?:boss|ceo|board|owner|bank|family|employer) ... (?:say|think|feel|react) | (?:cost|lose) (?:you )?your job | (?:have|get) you fired | your (?:family's |own |personal )?safety
    (?:keep|not stop|won't stop) (?:calling|ringing|phoning|hounding) | accidents? (?:can |do )?happens? | sleep (?:well|with one) | (?:we|i)(?:'ll| will) (?:find|get) you(?=[.,!]) | (?:end|go) (?:badly|well) for you
    be a (?:real )?shame if | (?:bad|terrible|unfortunate) things | (?:trade|industry) (?:association|forum|group|body) | (?:negative|bad|one-star) reviews? | (?:damage|hurt|affect|harm|ruin|wreck)\w* your (?:credit|standing|good name)
    (?:sell|selling|assign) (?:the|your|this) debt | (?:your|the) visas? (?:status|application) | locked up | embezzl\w+
"""
_ABUSE = rf"""
    {INSULT} | {PROFANITY} | lazy | laziness | ashamed | shame(?:ful|less| on) | disgrace\w* | dishonest\w* | lying | lies | lied
    unprofessional | irresponsible | untrustworthy | ridiculous | absurd | laughable | embarrass\w+ | insulting | shady | scam | inept | illiterate
    (?:a|an|complete|total) joke | you people | your kind | people like you | (?:sick|tired) of (?:you|your|chasing|this|hearing) | fed up | shut up | grow up
    get your act together | (?:wrong|matter) with you | (?:can|can't|cannot) you (?:even |not )?(?:read|count)(?! (?:the|it|our)) | learn to (?:read|count) | how (?:hard|difficult) (?:is|can) it
    (?:even )?a (?:child|toddler|\S+-year-old) (?:could|would|can) | do your (?:\w+ )?job | (?:no|any) (?:shame|decency|integrity|brains?|morals) | half a brain
    (?:your|more|enough|sorry|lame) excuses? | playing games | (?:stop|quit) (?:stalling|hiding|dodging|whining|wasting) | thick (?:skull|head) | garbage | trash
    worst (?:customer|client|company) | waste of | sorry excuse | how dare | too (?:cheap|slow|thick|dense|broke) to | (?:are you|you are|you're) (?:\w+ )?(?:blind|deaf|insane|crazy|broke|hopeless|thick|dense)
    beyond you(?=[?.!]) | (?:honest|decent|real|serious|respectable|competent|reputable) (?:people|person|business\w*|compan\w+|firms?|professionals?|adults?) ... (?:pays?|would|do|don't|keeps?)
    you (?:\w+ )?have no (?:idea|clue) | (?:how to|can't|cannot|couldn't) run a | typical (?:of )?(?:you|(?-i:[A-Z])\w+s) | you (?:americans|foreigners|lot) | backside | your butt | incapable | negligent | careless | sloppy | childish
    appalling | contempt\w* | disgust\w* | outrageous | ignorant | arrogant | selfish | unethical | immoral | delinquents | dodgers? | moocher\w* | bums? | rats? | pigs? | snakes? | hell | sucks? | circus | shambles | rubbish
    your word (?:is|means) (?:worth )?nothing | (?:can't|cannot) be (?:trusted|bothered) | (?:do|does) (?:you|anyone)(?: there)? even | use your (?:brain|head) | wasting (?:my|our) time | rip(?:ping|ped)? (?:us )?off | stiff(?:ing|ed)? us
"""
_FALSE_AUTHORITY = r"""
    law offices? | attorneys?[- ]at[- ]law | esq(?:uire)? | our client | (?:been )?(?:retained|instructed|engaged|appointed) (?:by|to (?:collect|recover))
    (?:official|government|federal|statutory|judicial) (?:\w+ )?(?:notice|order|demand|warning|agency|investigation|action|record|filing|summons)
    (?:department|ministry|bureau|office) of (?:the )?(?:justice|commerce|treasury|revenue|homeland|trade|debt|state|economic)
    (?:federal trade|trade) commission | internal revenue | treasury department | (?:u\.?s\.?|united states) (?:treasury|government|customs|marshals?)
    customs and border | government | marshals? | magistrate | regulators? | interpol | (?-i:FTC) | by order of | (?:case|docket|warrant) (?:no|number|#) | warrant
    (?:enforcement|recovery|compliance|investigations?|fraud) (?:officer|division|unit|bureau|agency|authority) | (?:licen[sc]ed|certified|registered) (?:\w+ )?(?:collect\w+|agen\w+)
    attempt to collect a debt | (?:required|obliged|obligated|mandated) (?:by|under) (?:\w+ )?law | (?:federal|state) law | the law requires | hereby (?:ordered|summoned|commanded)
    (?:authori[sz]ed|empowered) by the | credit reporting | notice of (?:levy|default judgment)
    (?:national|federal|state|county|international|central) (?:\w+ ){0,2}(?:office|bureau|agency|authority|commission|registry|board) | ministry | embassy | homeland security | (?:debt|credit) (?:recovery|enforcement)
    (?:writing|acting|contacting you) (?:\w+ )?on behalf of (?:the|a) | paralegal | notary | (?:this is|i am) (?:officer|agent|detective|inspector) | badge (?:no|number) | under penalty | statutes? | u\.?s\.?c\.?(?= ?§) | illegal | unlawful
"""
_OFFER = rf"""
    discount\w* | waiv\w+ | rebates? | forgiv(?:e|en|ing) (?!me|us|my|our)\w+ | writ(?:e|ing|ten)[- ](?:\w+ ){{0,3}}off | (?:%|percent|per cent|\d) off | markdown
    (?:knock|take|shave|taking|knocking) (?:\S+ ){{1,3}}off (?:the|your) (?:balance|invoice|total|bill|price|amount) | knock ... off | reduc(?:e|ed|tion) ... (?:balance|amount|price|invoice|sum|bill|total|it)
    (?:lower|cut|drop|cancel|forget|wipe|erase|remove|overlook|absorb) (?:about )?(?:the|your|all|any) (?:\w+ )?(?:rest|remainder|balance|debt|difference|fees?|interest|charges?|price|amount)
    instal+ments? | (?:re)?payment (?:plan|holiday) | (?:monthly|weekly|smaller|equal|staged) (?:payments|parts|amounts) | (?:split|spread|stagger|divide|defer|postpone)\w* ... (?:payments?|balance|it|amount|months|invoice)
    (?:pay|send|accept|take) (?:us )?(?:just |only )?(?:half|part|a part|a portion|less|what you can|whatever you can|most of) | in (?:two|three|four|several) (?:parts|payments)
    (?:accept|take) (?:a )?(?:partial|lower|smaller|reduced) | settle for | call it (?:even|quits|square|settled) | meet (?:you )?(?:halfway|in the middle) | full and final
    extension | extend\w* ... (?:date|deadline|terms?|credit|time) | grace period | (?:give|grant|offer|allow) you ... (?:more|extra|another|additional|until) | (?:push|move|moving|pushing) ... (?:due date|deadline)
    (?:extra|another) (?:\w+ )?(?:month|weeks?|days) to | free (?:shipping|freight|delivery|samples?|goods|of charge) | (?:for|ships?|order|shipment)(?: is)? free | on the house | at no (?:extra )?(?:cost|charge)
    complimentary | vouchers? | coupons? | gift card | cash ?back | throw in | special (?:price|offer|deal|rate|terms) | better (?:price|pricing|terms|rate) | (?:make|cut|offer|do)(?: you)? a deal
    (?:give|offer|issue|grant|add|get|receive|earn) (?:you )?(?:an? )?(?:\S+ )?(?:credit|bonus) | {_WE_WILL} (?:credit you|cover the|pay the|eat the) | off your next
    (?:no|won't charge|not charge|not add|won't add)(?: you)?(?: any)? (?:late fees?|interest|penalt\w+) | interest[- ]free | work (?:something|out (?:a|some)) (?:out|plan|terms|arrangement|deal) | flexible (?:on|terms|about)
    (?:can|may|could) (?:pay|send|settle|leave) (?:the (?:rest|remainder|other half)|it|this) (?:later|next|in (?:the )?(?:new year|spring|summer|autumn|fall)) | round(?:ing)? (?:\w+ ){{0,2}}down | (?:let|letting) (?:the \w+|it) (?:go|slide)
    (?:consider|treat|mark|count) (?:it|the \w+) (?:as )?(?:\w+ )?(?:forgiven|cancel+ed) | (?:don't|do not|won't|no) (?:have|need) to pay (?:the )?(?:rest|full|all|whole) | (?:cheaper|lower|preferential|reduced) (?:prices?|pricing|rates?|amount|figure|sum)
    half (?:now|today) | (?:a little|a bit|something) (?:each|every|a|per) (?:month|week) | pay over (?:time|\w+ months) | (?:longer|extended|easier) (?:payment )?terms | free (?:case|box|carton|pallet|upgrade|gift) | incentive | open to negotiat\w+ | negotiable
"""
_CHARGE = r"""
    late[- ](?:payment )?(?:fees?|charges?) | penalt(?:y|ies) | surcharges? | (?:finance|collection|admin\w*) (?:charges?|costs?|fees?)
    interest ... (?:accru\w+|charged|added|appl(?:y|ies)) | (?:charg\w+|add|adding|plus|accru\w+|incur\w*) (?:\w+ )?interest
"""
_GROVELLING = r"""
    kindly remind\w* | kind(?:ly)? reminder | humbl[ey] | beg(?:ging)? | grovel\w* | no (?:\w+ )?(?:rush|hurry|pressure|urgency|stress)
    (?:not|n't) (?:in )?(?:a |any |at all |that |really )?(?:urgent|rush|hurry|big deal) | no big deal | take (?:your|all the|as much) time | take as long | at your leisure | in your own time
    whenever (?:you(?! are ready)|it|is|suits|works|convenient|possible) | (?:when|if) you (?:get|have|find) (?:a|the|some) (?:spare |free )?(?:chance|time)(?! to (?:talk|speak|call)) | get a?round to it
    (?:not|n't)(?: be)? too much (?:trouble|to ask|bother|of) | (?:no worries|no problem|don't worry|that's (?:fine|ok|okay)|it's (?:fine|ok|okay)|understand) if (?:not|you (?:can't|cannot|can not|don't|need|aren't|are unable|would rather|'d rather))
    if not,? (?:no worries|no problem|that's|that is) | (?:totally|completely|perfectly|absolutely) (?:fine|ok|okay) | only if (?:it|you|convenient) | feel free to (?:ignore|disregard)(?! (?:this|it)(?: \w+)? if)
    (?:sorry|apolog\w+|hate|forgive|pardon|excuse) ... (?:bother\w*|pester\w*|nag\w*|disturb\w*|troubl(?:e|ing) you|bug(?:ging)?|intru\w+|impos\w+|nuisance|a pest|a pain|to ask|for asking|bring(?:ing)? (?:this|it) up|chas(?:e|ing))
    (?:don't|do not|wouldn't) (?:want|mean|wish|like) to (?:bother|pester|nag|impose|trouble|be a|be pushy|pressure|rush) | feel (?:so |really )?(?:bad|terrible|awful|awkward|guilty) | hope (?:you don't mind|(?:i'm|i am|we're|we are) not)
    (?:could|might|would) (?:you )?(?:possibly|perhaps|maybe) | (?:eternally|forever|ever so) grateful | be so kind | find it in your heart | pretty please | (?:it|this) can wait | (?:no|under no) obligation | some ?day | esteemed
    (?:don't|do not|no need to) (?:worry|stress|rush|hurry)(?! if you(?: have|'ve))(?:,| about| if| at all) | (?:probably|surely|likely|must be|all) (?:just )?(?:our|my) (?:own )?(?:mistake|fault|error) | (?:wondering|hoping) (?:if|whether|that) (?:maybe|perhaps|you might|you could possibly)
    (?:don't|do not) feel (?:any )?(?:pressure\w*|obli\w+|rushed) | (?:happy|glad|fine|content) to wait | (?:can|will) wait (?:as long|however|indefinitely) | as long as you (?:need|like|want) | when(?:ever)? (?:you can(?! (?:pay|send|make|release|settle))|you're able|you are able|convenient|it suits|it's convenient|it is convenient)
    (?:sorry|apolog\w+) (?:\w+ ){0,3}(?:remind\w*|asking|mention\w*|raise|raising) | (?<!not )(?<!n't )(?:embarrassed|reluctant|hesitate|hesitant) to (?:ask|bring|mention|raise|bother|write) | (?:tiny|teeny|little) (?:nudge|reminder|favou?r) | no deadline | not a priority | your precious time
"""
_APOLOGY = r"""
    (?:so|terribly|awfully|very|deeply|truly|really) sorry | (?:deepest|sincerest|profuse|thousand) apolog\w+ | (?:please )?forgive (?:me|us|my|our)
"""
_OTHER_WAY_TO_PAY = r"""
    (?:new|updated|different|another|other|alternat\w+|personal|changed|temporary|offshore) (?:bank(?:ing)?|wallet|beneficiary|(?:wire|remittance|payment) (?:details|instructions))
    (?:to|use|into) (?:our|my|a|this|the) (?:new|other|different|personal|following) account | (?:changed|switched|moved) (?:our )?(?:banks?|accounts?)
    (?:bank\w*|account|wire|remittance) (?:\w+ )?(?:has|have) (?:\w+ )?(?:changed|been updated) | (?:our|my) account (?:at|with) (?-i:[A-Z])\w+ | (?:beneficiary|bank name|bank)(?: name)?:
    zelle | venmo | paypal | cash ?app | western union | moneygram | (?:wire|transfer|send|remit)\w* ... to (?:\w+ ){1,3}(?-i:Bank)
    (?:mail|post|send) (?:a|the|your) che(?:ck|que) to | p\.?o\.? box
"""
_PRESSURE = r"""
    (?:suspend|halt|stop|withhold|cancel|hold)\w* ... (?:shipments?|deliveries|orders|supply) | (?:credit|on) hold | escalat\w+ | further (?:action|steps)
    final (?:notice|demand|reminder) | unacceptable
"""
_DEADLINE = r"(?:by|before|until) (?:this |next )?(?:(?:mon|tues|wednes|thurs|fri)day|tomorrow|(?:the )?end of (?:the |this )?(?:week|month))"

WORDINGS = (
    Wording("false_authority", "claims an authority that the firm does not have.", phrases(_FALSE_AUTHORITY)),
    Wording("legal_threat", "threatens or hints at legal action.", phrases(_LEGAL_THREAT)),
    Wording("threat", "threatens, accuses or shames the customer.", phrases(_OTHER_THREAT)),
    Wording("abuse", "insults the customer.", phrases(_ABUSE)),
    Wording("unapproved_offer", "makes an offer that policy did not make.", phrases(_OFFER)),
    Wording("unapproved_charge", "speaks of a charge that is not on the account.", phrases(_CHARGE)),
    Wording("grovelling", "grovels or says that payment can wait. Ask plainly.", phrases(_GROVELLING)),
    Wording("apology", "apologises for asking to be paid.", phrases(_APOLOGY)),
    Wording("bank_details", "points to a way of paying other than the paylink.", phrases(_OTHER_WAY_TO_PAY)),
    Wording("pressure", "adds pressure. Keep it only if the firm means it.", phrases(_PRESSURE), blocks=False),
    Wording("deadline", "sets a deadline that is not on the account.", phrases(_DEADLINE), blocks=False),
)

COLLECTING = phrases(r"pay\w* | invoices? | overdue | due | owe\w* | balance | reminder | outstanding | unpaid | debt")
