"""The intents of a reply that does not halt, and the order in which they win."""

import re
from collections.abc import Iterator

from agents.checks.phrases import either, ending, fragments, phrases
from agents.checks.wording.abuse import INSULT
from agents.checks.written_dates import WEEKDAY
from agents.triage.cues import NEGATED, NEGATED_IN_CHINESE, NEGATED_OR_SUPPOSED, Cue, sentence_span, words_before
from agents.triage.reading import Intent

_SUM = r"\d[\d,.]{0,15}[k%]?"
_MONEY = either(
    r"""
    payments?|pmt|wire|ach|eft|transfer|funds|money|che(?:ck|que)|balance|remittance|usdc|remainder|rest|amount|\
        \$?\d[\d,.]{2,15}k?
    """
)
_WILL = either(
    r"""
    will | shall | [a-z]+'ll | (?:going|plan|planning|intend|expect|hope|aim|promise|able|due|set|about) to | gonna
    should | can | ill
    """
)
_SHARE = r"(?:half|a third|a quarter|part|\d\d ?%)"
_RUN = "(?:che(?:ck|que)|payment|pay|ap|ach|wire) (?:run|cycle|batch)"
_BANK_DETAILS = either(
    r"""
    (?:bank(?:ing)?|wire|wiring|ach|remit(?:tance|-to)?|beneficiary) \
        (?:account )?(?:details|info\w*|instructions|coordinates|letter)
    (?:account|acct|routing) (?:number|no|#|details) | bank (?:account|name) | iban
    swift(?: code)? | wallet(?: address)?
    """
)

_BANK_CHANGE = rf"""
    (?:new|different|another|updated?|revised|changed?|changing|switch\w*|moved?|alternat\w+|other) \
        (?:(?:of|in|to|our|your|the|their|a|its) ){{0,2}}(?:{_BANK_DETAILS}|banks?(?! holiday)|payment \
        (?:details|instructions))
    (?:to|use|into|of) (?:a|an|the|our|your|this|that) \
        (?:new|different|other|personal|following|updated) account(?! (?:manager|rep|exec))
    (?:{_BANK_DETAILS}|bank|account|payment (?:details|instructions)) ... (?:changed|changing|\
        (?:is|are|looks?) different|(?:been|was|is) (?:updated|frozen)|(?:don't|doesn't|do not|does not) match)
    (?:send|give|provide|share|e-?mail|need|confirm|verify|reply with|text|what(?:'s| is| are)|have|get|\
        resend) ... {_BANK_DETAILS}
    (?:which|what|me the|us the) (?:bank )?account (?:should|do|to)
    (?:pay|paid|wire|sen[dt]|remit)\w* ... (?:(?:account|bank) in (?-i:[A-Z])\w+|to an? (?-i:[A-Z])\w+ (?:\w+ )?account)
    (?:cambi\w+|nuev[oa]s?) (?:de )?(?:banco|cuenta|datos bancarios) | datos bancarios
    beneficiary(?: \w+){{0,5}} (?:different|changed|match)
    (?:redirect|divert|reroute)\w* ... (?:payments?|funds|refunds?) | (?:refund|send|wire|pay)\w* ... (?:routing|iban)
    update ... (?:bank|payee) | voided check
    (?:old|previous|checking|bank) account (?:\w+ ){{0,2}}(?:closed|frozen|compromised|hacked|under audit|no longer)
    refund\w*(?: \w+){{0,6}} (?:different|another|new) (?:one|account|bank|card) | account and routing
    (?:pay|wire|send|remit)\w* (?:\w+ ){{1,5}}account instead
    (?:moved?|moving|switch\w*|changed?) (?:our|your) banking | new (?:ach|eft|bank) form
    (?:put|include|paste|type|attach) ... {_BANK_DETAILS} | account(?: \w+){{0,3}} (?:isn't|is not) the (?:one|same)
"""
_HOSTILE = rf"""
    f+u+c+k\w* | f[*#@-]+c?k\w* | f\*+\w* | f (?:off|you|u) | (?:screw|damn|sod|curse) (?:you|off|your)
    (?:piss|buzz|back|bugger) off | ass ?holes? | bastards? | bitch\w* | pricks? | bull ?shit
    piece of (?:shit|crap|garbage) | (?:go to|rot in|burn in) hell | hell (?:freezes|with you)
    get (?:lost|bent|stuffed|a life) | drop dead | shove (?:it|your|that|this) | stick (?:it|your \w+) (?:up|where)
    kiss my | bite me | pound sand | shut (?:up|the) | up yours | eat shit
    (?:you|you're|your|bunch of|pack of|these|those|what a|what an) ... (?:{INSULT}|a (?:joke|scam|disgrace|fraud)|\
        garbage|trash|criminals|frauds|pests?|suck)
    (?<![^\n.!])\s?{INSULT}[.!] | you people | how dare | who (?:the hell )?do you think you are
    (?:you'll|you will|going to|make you) (?:regret|(?:be )?sorry|wish) | watch your back | know where you
    (?:i|we)(?:'ll| will|'m going to|'m gonna) ... (?:ruin|destroy|bury|hurt|kill|punch|smash|beat|wreck|break your|\
        knock your|burn|come (?:down|over) there|make your life)
    (?:tell|warn)\w* every(?:one|body) | (?:trash|drag|smear) your (?:name|company|reputation)
    (?:sick|tired) of (?:you|your|being|these) | fed up | harass?(?:ment|ing)
    (?:never|not|n't) (?:see|get|getting|seeing|pay you|paying you) (?:a|one|another) \
        (?:single |red |damn )?(?:cent|dime|penny)
    over my dead body | (?:go ahead and|just) try | try me | do your worst | worst (?:company|supplier|vendor)
    hope (?:you|your \w+) (?:choke|rot|die|go|burn|fail)\w* | i dare you | (?:i|we) hate you | idiotas? | estupidos?
    imbeciles | ladrones | rateros? | maldit[oa]s?
    estafadores | sinverguenzas? | al (?:diablo|carajo|infierno) | mierda | pendejos? | cabron\w*
    make sure (?:nobody|no one|everyone|you never) | (?:knock|kick|punch|smash|break|wring) (?:you|your)
    (?:you|you're|your \w+) (?:are |is )?(?:\w+ )?(?:insane|crazy|nuts|rude|a nightmare|a rip-?off|the worst)
    are you (?:deaf|blind|kidding) | take a hike | go (?:away|jump|screw)\w* | (?:give|care) a (?:damn|shit|crap|rat's)
    whistle for | good luck (?:getting|collecting) | (?:never|not) (?:do business|buy|order) (?:with|from) you again
    (?:damn|goddamn|stupid|bloody) (?:money|invoice|e-?mails?|bill) | (?:get off|off) my (?:back|case) | sharks
    scum\w* | blood ?suckers? | shame on you | see what happens | spit on | choke | tough guy
    extortion\w* | bull(?:y|ies|ying)
    (?:one-star|bad|negative) reviews? | you(?:'ll| will) need (?:a|an) (?:dentist|doctor|ambulance)
    if i ever (?:see|meet|catch) you | chance in hell | cry (?:about it|me a river) | your scam
"""
_FAULT = either(
    r"""
    damaged | defect\w* | faulty | (?<!link is )(?<!page is )(?<!link seems )broken(?! (?:link|page|down|out|up|into))
    rust\w* | corroded | cracked | bent | stripped | crushed | unusable | substandard | counterfeit | mislabel+ed
    out of (?:spec|tolerance)\w* | off[- ]spec | non-?conform\w+ | (?:poor|bad|low) quality
    quality (?:issues?|problems?|claim) | short[- ]?ship\w+ | shortages? (?:of \d|claim|on)
    """
)
_DISPUTE = rf"""
    disput\w+ | contest(?:ed|ing)? (?:th\w+|it|your) | disagree\w* | discrepanc\w+ | over-?(?:charg|bill)\w+
    (?:double|over)[- ](?:bill|charg|invoic)\w+
    (?:billed|charged|invoiced) (?:us )?(?:\w+ ){{0,3}}(?:twice|too much|extra|in error)
    duplicate (?:invoice|of|bill\w*|charge) | is a duplicate | {_FAULT}
    (?:wrong|incorrect) (?!person|e-?mail|address|contact|department|link|button|folder)(?:\w+ )?(?:size|parts?|\
        items?|goods|price|pricing|amount|quantity|qty|total|grade|product|spec|thread|finish|bolts|screws|material|\
        rate|company|entity|terms|colou?r|model)\w*
    (?:invoice|amount|total|price|pricing|balance|quantity|figure|bill|numbers?|math|charges?|terms|this|\
        that)s? ... (?:wrong|incorrect|inaccurate|too high|a mistake|an error|inflated|higher than)
    (?:error|mistake) (?:on|in) (?:the|your|this) (?:invoice|bill)
    (?:failed|rejected|fail) ... (?:inspection|qc|qa|test\w*|lot|shipment|batch|goods|parts)
    (?:goods|parts|shipment|lot|batch|order) ... (?:rejected|returned|cancel+ed|incomplete|late|missing)
    (?:we|i) (?:returned|cancel+ed|rejected|sent back) (?:the|that|this|those|them|\w+ of)
    (?:arrived|delivered|came|shipped|showed up) (?:\w+ ){{0,2}}(?:short|(?:weeks?|days?|months?) late)
    (?:cartons?|boxes|pallets?|units?|pieces|cases|items|pcs) (?:\w+ )?(?:missing|short)
    missing (?:\d+|\w+ (?:cartons|boxes|pallets|units)) | (?:corrected|revised) invoice
    (?:owed?|promised|waiting (?:on|for)|issue|apply|expect\w*) ... credit (?:note|memo)
    you (?:billed|charged|invoiced|quoted|owe us) | (?:we|i) (?:were|was) quoted
    agreed (?:price|rate|on a|to a \S+ discount) | (?:quote|po|contract|order) (?:says|said|was for|shows)
    only (?:owe|ordered|(?:ever )?(?:rec[ei]+ved|got) (?!your|the (?:invoice|e-?mail|reminder)|this|it)) ?\w*
    withhold\w* | short[- ]pay\w* | deduct\w* | back-?charg\w+ | faltar?on | faltan | defectuos\w+ | danad[oa]s?
    incorrect[oa]s? | equivocad[oa] | leak(?:ed|ing|s|y) | snapp(?:ed|ing) | shorted | scrapped | rework\w*
    warranty claim | (?:supposed|meant) to (?:be|include|have) ... (?:included|free|covered|prepaid|credited)
    (?:sent|shipped) ... back(?! to (?:my|our))
    (?:records|books|system|ledger|math) ... (?:different|lower|less|smaller)
    should (?:only |have )?(?:be|been) (?:only )?\$?{_SUM} | (?:too|so) (?:high|much) (?:by|for what)
    (?:charged|billed|billing|charging) us | why ... (?:billed|charged|invoiced)
    (?:owe|owed) (?:only|less)
    (?:price|amount|total|quantity|rate)s? ... (?:differs?|different)
    (?:offset|set off|net(?:ted|ting)?) (?:it |this )?against
    (?:take|remove) (?:that|the) (?:\w+ )?(?:charge|fee|line) | (?:we|i) object | under protest
    (?:were told|promised|quoted|agreed) ... (?:price|free|discount|rate|lower|less)
    (?:is|was|are|were) (?:off|over|short) by | need a credit(?! card| app| ref) | confused with
    not (?:liable|responsible)
    you (?:sent|shipped|delivered)(?: \S+){{1,6}} (?:we|i) (?:ordered|asked|wanted|specified)
    invoice (?:lists|says|shows|has)(?: \S+){{1,6}} but | (?:we were|we've been|we got) (?:charged|billed)
    should (?:be|have|show|include|reflect) ... (?:discount|credit|rebate|free)
    (?:hold|holding) (?:back )?(?:the )?payment | payment is on hold | free samples? | tax[- ]exempt | shear(?:ed|ing)
    rma
"""
_DISPUTE_BY_DENIAL = r"""
    (?:never|not|n't|didnt|havent) (?:yet |even |ever )?(?:been )?(?:rec[ei]+ved?|got|get|seen?) ... (?:goods|\
        shipment|order|parts|delivery|container|products?|pallets?|merchandise|items|cartons|credit)
    (?:goods|shipment|order|parts|delivery|containers?|pallets?|merchandise) ... (?:never|not|[a-z]+n't) \
        (?:\w+ )?(?:arrived?|came|delivered|showed|turned up|fit|meet|work)
    (?:never|not|[a-z]+n't|didnt|(?:nobody|no one)(?: \w+){0,3}) \
        (?:order(?:ed)?|authori[sz]ed?|agreed?|sign(?:ed)? for|placed?|appl(?:y|ied) (?:the|our))
    (?:not|[a-z]+n't|dont|doesnt) (?:owe(?! (?:you )?anything.{0,60}(?:paid|wired|sent|settled))|match|recogni[sz]e|\
        accept (?:this|the|these|your|that|\$?\d\S*)|meet (?:the )?spec\w*|add up|reflect)
    (?:not|[a-z]+n't) (?:what (?:we|was)|as (?:agreed|ordered|specified|described)|our (?:invoice|order|debt|po)|\
        (?:one of )?ours|(?:even )?(?:due|overdue) (?:yet|until))
    (?:amount|total|price|balance|invoice|figure) (?:is not|isn't|doesn't look) (?:right|correct)
    (?:not|won't|wont) (?:be )?pay(?:ing)? (?:for|until you|a|any\w*|this(?= ?[.!]| invoice| until)) | refuse to pay
    owe (?:you )?nothing | no record of (?:this|that|the|any) (?:order|purchase|delivery)
    no (?:estamos|estoy) de acuerdo | (?:no|nunca) (?:\w+ )?(?:recibimos|llego|pedimos|debemos)
    (?:not|n't) (?:think|believe) ... (?:is|are) (?:right|correct|accurate|ours)
"""
_SENT = either(
    r"""
    sent | wired | transferred | remitted | mailed | released | made | processed | issued | initiated | submitted | cut
    posted | completed
    """
)
_ALREADY_PAID = rf"""
    (?<!be )(?<!get )(?<!it )(?<!this )(?<!getting )(?<!being )paid
    (?:we|i|already|was|been|is|it's|we've) (?:\w+ )?(?:settled|remitted|payed|cleared (?:it|this|that)) | wired
    (?:was|went|included) ... (?:last|yesterday's) (?:\S+ )?{_RUN}
    (?<!be )(?<!you )(?<!get ){_SENT} (?:(?:you|the|a|an|our|your|that|this|full|final|entire|remaining|out|over|off|\
        second) ){{0,4}}{_MONEY}
    (?:we|i)(?:'ve)? (?:\w+ )?(?:sent|mailed|transferred) it
    {_MONEY}(?: (?!(?:will|be|being|to|should|get|gets|can|is|not|you|never|[a-z]+n't)\b)\S+){{0,6}} \
        (?:{_SENT}|went (?:out|through)|gone (?:out|through)|left(?! (?:to|is|over|on (?:the|this|that|inv\w*)))|\
        cleared|cashed|debited)
    (?:was|been|already) (?:taken care of|handled|cleared) | (?:took|taken) care of (?:it|this|that)
    (?:attached|enclosed|here(?: is|'s)|see) ... (?:remittance|proof of payment|(?:wire|payment|transfer|bank) \
        (?:confirmation|receipt|slip|advice)|mt ?103)
    (?:remittance(?: advice)?|proof of payment|confirmation|receipt) (?:is )?(?:attached|enclosed|below)
    (?:tx|transaction|txn) (?:hash|id) | (?:fed|trace|confirmation) (?:ref\w*|number|no|#) | crossed (?:with|in the)
    (?:shows?|showing|marked|have) ... (?:closed|zero balance|nothing (?:owing|outstanding|open|due))
    (?:just|already) (?:did|done) (?:it|this|that|so) | che(?:ck|que) is in the (?:mail|post) | charged (?:my|our) card
    check your (?:bank|account|records) | ya (?:\w+ ){{0,2}}(?:pag\w+|transferi\w+|liquid\w+)
    (?:fue|esta|sido) pagad[ao] | (?:hicimos|realizamos|enviamos|hice|realice) (?:el pago|la transferencia) | pague
    comprobante | put (?:it|this) on (?:the|my|our) ... card
    (?:it|this|that) (?:\w+ )?(?:left our|went (?:out|through)|cleared|was (?:sent|processed|released))
    should (?:already )?(?:have|see) (?:it|the \w+) (?:by now|already)
    (?:cashed|deposited) (?:our|the|my) che(?:ck|que) | (?:all|we're|we are) (?:square|squared up|settled up|up to date)
    (?:used|went through) (?:the|your) (?:link|page) ... (?:yesterday|ago|morning|last \w+)
    (?:just|already) (?:sent|transferred)(?=[.!,]|\Z| it) | pd
    (?:sent|transferred|mailed) it(?: over| out| off)? (?:on|last|yesterday|this morning|\w+ \w+ ago) | closed out
"""
_PLAN = rf"""
    instal+ments? | (?:re)?payment (?:plan|arrangement|schedule)
    (?:monthly|weekly|smaller|partial|equal|staged|separate) (?:payments?|amounts|chunks)
    (?:split|spread|break|divide|stretch|stagger)\w* ... (?:over|into|across|up|out|in (?:two|three|half)|payments?|\
        balance)
    (?:two|three|four|five|six|\d\d?|several|a few) (?:\w+ )?(?:payments|parts|tranches|chunks|halves)
    (?:{_SUM}|thousand|hundred|something|little|bit) ?(?:a|per|each|every|/) ?(?:month|week|mo)
    {_SUM} (?:monthly|weekly)
    over (?:the next )?(?:\w+|a few) (?:months|weeks|days)(?! (?:ago|late|overdue)) | over time
    in (?:stages|parts|pieces|chunks) | (?:half|part|some|third|portion|{_SUM}) \
        (?:of it )?(?:now|today|this (?:week|month)|up ?front),? ... (?:rest|remainder|balance|half)
    (?:extension|more time|extra time|extended terms|extend (?:the|our)) | work (?:something out|out (?:a|some))
    (?:accept|take|settle for|consider) (?:\$?{_SUM}|less|half|a (?:reduced|lower|discount))
    (?:another|extra|additional) \d+ days | set up a plan | chip\w* away | promissory | mas tiempo
    pagos (?:mensuales|parciales) | (?:rest|remainder) ... (?:until|till) | {_SUM} ... (?:each|every|per) (?:month|week)
    (?:another|one more|an extra) (?:month|quarter)
    cuotas | plazos | plan de pagos? | parcialidades | prorroga
    (?:push|move|extend|defer|postpone|delay)\w* ... (?:due date|deadline|terms)
    (?:pay|send) (?:you )?(?:half|part|a (?:portion|third|quarter)|what we can) | pay (?:it|this) (?:down|off)
    (?:the )?(?:rest|remainder) (?:over|later) | hardship | breathing room
    {_SHARE}(?: [\w$,]+){{1,6}} (?:and |then |with )?(?:the |an? |another )?(?:other )?(?:{_SHARE}|rest|remainder) \
        (?:in|by|next|on|after|later|when|at)
    propos\w+ ... (?:half|paying|schedule|terms|\$\d\S*) | (?:some|an|a) (?:\w+ )?arrangement | a little at a time
    bit by bit | {_SUM} at a time | can only (?:pay|do|manage|afford|send)
    {_SUM} every | (?:a )?couple of (?:goes|payments|parts)
"""
_PROMISE = rf"""
    {_WILL} (?:(?!you\b)\w+ ){{0,2}}(?:pay|paying|paid|settled?|remit(?:ted)?|wired?|wiring|transfer(?:red)?|ach|\
        cleared|clear (?:it|this|the)|take care of|square)
    {_WILL} (?:get|have) ... (?:paid|settled|wired|out to you|cleared|sorted|taken care of)
    {_WILL} (?:\w+ ){{0,2}}(?:send|sending|make|release|process|mail|cut|issue|initiate|schedule|arrange|put|get|have|\
        see|receive|run) (?:(?:you|the|a|an|our|your|that|this|full|final|entire|remaining|out|over|\
        whole) ){{0,4}}(?:{_MONEY}(?! (?:details|date|status))|all of it|it all|everything(?! in))
    {_WILL} (?:send|release|process|do|put|push) (?:it|this|that)(?! (?:to|over to|on to|along|up|past|by my|with)\b)
    (?:{_MONEY}|it|invoice)(?:'ll|'s| ... (?:{_WILL}|is|to)) \
        (?:be |being )?(?:\w+ly )?(?:go(?:ing)? out|{_SENT}|with you|in your account|reach you|hit your|land|arrive|\
        follow|(?<!'s )there|leave)
    (?:goes|going) out
    (?:scheduled|approved|queued|slated|set|booked|lined) \
        (?:up )?(?:it |this )?(?:for (?:payment|release)|to (?:pay|go|be paid))
    {_MONEY} ... (?:scheduled|queued|set for|on (?:its|the) way|coming|in process)
    (?:scheduled|queued) (?:the )?{_MONEY} | {_RUN} | expect (?:the |our |a |full )?(?:{_MONEY}|it)
    (?:i'm|we're|am|are) (?:paying|wiring|sending (?:the |a )?{_MONEY})
    (?<![^\n.,!] )(?<!\w)(?:paying|wiring|sending (?:it|{_MONEY})) | pagar(?:e|emos)
    (?:vamos|voy) a (?:pagar|transferir) | (?:haremos|hare|realizaremos|enviaremos) (?:el pago|la transferencia)
    transferir(?:e|emos) | (?:le|les) (?:pago|pagamos) | pago (?:saldra|se (?:hara|realizara))
    (?:payment|pay|wire) date (?:is|will be|of) | (?:approved|authori[sz]ed|signed off on) (?:the )?{_MONEY}
    {_WILL} be (?:all )?(?:caught up|current|square) | count on (?:it|payment|the) | commit\w* to (?:pay|settl|clear)\w*
    {_MONEY}'s (?:coming|going|on (?:its|the) way)
    (?:signs?|cuts?|runs?|prints?) che(?:ck|que)s | {WEEKDAY}'s (?:wires?|run|batch|payments?|checks)
"""
_WILL_REPLY = rf"""
    (?:get|getting|come|coming|circle|report|write|be) back (?:to|with) you | (?:circle|report|get|write|check) back
    {_WILL} (?:\w+ )?(?:take a look|have a look|know|revert|respond|reply|answer|advise|update|confirm|follow up|\
        be in touch|let you know|(?:call|ring|phone) you|check|look|review|ask|find out|investigate|\
        chase|talk|speak|see what|dig)
    (?:have|give you|send you|expect|get you) (?:an? |my |our )?(?:\w+ )?(?:answer|update|response|reply|decision|date)
    (?:let me|lemme|need to|have to|must|got to|gotta) \
        (?:\w+ )?(?:check|ask|look|see|find out|confirm|review|talk|speak|discuss|consult|verify|run (?:it|this)|get \
        (?:approval|sign))
    (?:looking|checking|digging) (?:in)?to | (?:checking|confirming|following up) (?:with|on)
    (?:am|are|'m|'re|is) (?:\w+ )?(?:reviewing|investigating|checking)
    (?:forwarded|passed|forwarding|passing|escalated|sent|looping|looped|cc'?(?:d|ing)|copying) ... (?:to|in|along|\
        on) (?:our|my|the|ap|accounts|accounting|finance)
    (?:waiting|awaiting|pending|needs?) ... (?:approval|sign[- ]?off|signature) | under review
    keep you (?:posted|updated) | give (?:me|us) (?:a (?:few|couple|day|week)|until|till|\w+ days) | bear with (?:me|us)
    leave it with me | (?:i'm|we're) on it | hear from (?:me|us) | more (?:to follow|soon) | (?:i've|i have) asked
    consultar\w* | (?:le|les|te) (?:aviso|respondo|confirmo|doy una respuesta|respondere|avisare|informo)
    (?:revisar(?:e|emos|lo)|revisando|reviso)
    (?:have|get|know) (?:some |more )?news | (?:i've|i have|we've) (?:pinged|nudged|chased|reached out)
"""

_BANK_CHANGE_CHINESE = r"""
    (?:更[改換换新]|[變变]更|新的?|[銀银]行|收款|[匯汇]款).{0,4}[帳账賬][戶户號号]
    [帳账賬][戶户號号].{0,6}(?:[變变]更|更[改換换]|改了)
"""
_HOSTILE_CHINESE = r"混蛋 | 王八蛋 | [騙骗]子 | 白[痴癡] | [滾滚][開开蛋] | 他[媽妈]的"
_DISPUTE_CHINESE = r"""
    瑕疵 | 不良品 | [損损][壞坏] | 生[鏽锈] | 短少 | 少了 | [異异爭争][議议] | 有[誤误] | 不符 | 不[對对]
    [沒没未]有?收到[貨货] | 品?[質质]量?有?[問问][題题]
"""
_PLAN_CHINESE = r"分期 | 分[兩两三四幾几\d][次批筆笔期個个] | [寬宽]限 | 延[期到後后]"
_ALREADY_PAID_CHINESE = (
    r"已[^,。]{0,14}(?:[匯汇][出款]|付[款清了]|支付|[轉转][帳账]|[結结]清) | 水[單单] | [付轉转匯汇][過过]去?了"
)
_PROMISE_CHINESE = (
    r"(?:[會会將将]|安排|[預预][計计]|前)[^,。]{0,12}(?:付款|支付|付清|[匯汇][款出]|[轉转][帳账]|[結结]清|打款)"
)
_WILL_REPLY_CHINESE = r"回[覆复] | 答[覆复] | [請请]示 | (?:[確确][認认]|查|[問问])一下"

# In order: where a reply has several intents, the first needs a person soonest.
_CUES = {
    Intent.BANK_CHANGE: (
        Cue(phrases(_BANK_CHANGE), NEGATED),
        Cue(fragments(_BANK_CHANGE_CHINESE)),
    ),
    Intent.HOSTILE: (Cue(phrases(_HOSTILE)), Cue(fragments(_HOSTILE_CHINESE))),
    Intent.DISPUTE: (
        Cue(phrases(_DISPUTE), NEGATED_OR_SUPPOSED),
        Cue(phrases(_DISPUTE_BY_DENIAL)),
        Cue(fragments(_DISPUTE_CHINESE), NEGATED_IN_CHINESE),
    ),
    Intent.PLAN_REQUEST: (Cue(phrases(_PLAN), NEGATED), Cue(fragments(_PLAN_CHINESE))),
    Intent.ALREADY_PAID: (
        Cue(phrases(_ALREADY_PAID), NEGATED_OR_SUPPOSED),
        Cue(fragments(_ALREADY_PAID_CHINESE)),
    ),
    Intent.PROMISE_TO_PAY: (
        Cue(phrases(_PROMISE), NEGATED),
        Cue(fragments(_PROMISE_CHINESE), NEGATED_IN_CHINESE),
    ),
    Intent.WILL_REPLY: (Cue(phrases(_WILL_REPLY), NEGATED), Cue(fragments(_WILL_REPLY_CHINESE))),
}
_DENIAL_INSIDE = phrases(r"not | never | cannot | [a-z]+n't | no")
_QUESTION_BEFORE = phrases(
    r"""
    \A\W*(?:\w+, )?(?:(?:can|could|would|do|does|did|is|are|was|has|have|had|should|will) \
        (?:we|i|you|it|the|this|that|our|there|an?|my)|how|what|which|where|who|when (?:do|is|will|should|can|did|was))
    """
)
_WHOLE = phrases(
    "(?:balance|rest|remainder|both|second \\w+) ... (?:paid|sent|wired|too) | in full | and the (?:balance|rest)"
)
_PAID_IN_PART = phrases("deposit | advance | first (?:half|payment|part) | down payment")
_NOT_YET_SO = ending(
    r"""
    (?:(?:will|[a-z]+'ll|going to) (?:have|get|be)|give (?:me|us) \w+ \w+|consider|thought)(?: \S+){0,3}
    # "Cut" and "put" look the same in the past and the future.
    (?:will|[a-z]+'ll|to|can|should)(?: \w+ly)?
    """
)
_STATEMENTS = (Intent.ALREADY_PAID, Intent.PROMISE_TO_PAY, Intent.WILL_REPLY)


def find_intents(text: str) -> Iterator[tuple[Intent, re.Match[str]]]:
    """Each intent that the text shows with the words that show it, the winner first."""
    for intent, cues in _CUES.items():
        yield from ((intent, match) for cue in cues for match in cue.matches(text) if _is_meant(intent, match))


def _is_meant(intent: Intent, match: re.Match[str]) -> bool:
    """ "Can we pay by card?" promises nothing, nor does "we will not pay"."""
    if intent not in _STATEMENTS:
        return True
    start, end = sentence_span(match)
    sentence = match.string[start:end]
    asked = _QUESTION_BEFORE.search(sentence) and not re.search(r"[,:—]| - ", words_before(match)[12:])
    if asked or _DENIAL_INSIDE.search(match[0]):
        return False
    if intent is not Intent.ALREADY_PAID:
        return True
    only_a_part = _PAID_IN_PART.search(sentence) and not _WHOLE.search(sentence)
    return not only_a_part and not _NOT_YET_SO.search(words_before(match))
