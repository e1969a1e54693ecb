"""Wording that changes what is owed, or when or how it is paid."""

from agents.checks.phrases import either, together
from agents.checks.wording.deeds import SOME_DEED, WE_WILL

_IF_PAID = either(
    r"""
    (?:pay|settle|clear|send)(?: \S+){0,5} (?:today|now|this week|promptly|early),? (?:\S+ ){0,2}and
    if you (?:can )?(?:pay|settle|clear) | in (?:return|exchange) | as a (?:gesture|thank[- ]you|sweetener|favou?r)
    """
)
_PIECES = either("payments | parts | amounts | chunks | pieces | stages | portions | sums | steps | tranches")
_PERK = r"free(?! to)(?<!feel free) | on us | our treat | cheaper | no charge | priority | upgrade\w* | bonus"
_NEXT_ORDER = r"(?:next|future|following) (?:\w+ )?(?:orders?|shipments?|purchases?|deliver\w+)"
OFFER = rf"""
    discount\w* | waiv\w+ | rebates? | forgiv(?:e|en|ing) (?!me|us|my|our)\w+ | writ(?:e|ing|ten)[- ](?:\w+ ){{0,3}}off
    (?:%|percent|per cent|\d) off | markdown
    (?:knock|take|shave|taking|knocking) (?:\S+ ){{1,3}}off (?:the|your) (?:balance|invoice|total|bill|price|amount)
    (?:knock|shave|trim|lop) ... off
    {WE_WILL} (?:hold|freeze|lock in) ... (?:prices?|pricing|rates?) | in lieu | barter
    (?:take|accept) ... (?:stock|goods|returns|inventory) (?:back )?(?:against|instead|towards?|as payment)
    reduc(?:e|ed|tion) ... (?:balance|amount|price|invoice|sum|bill|total|it)
    (?:lower|cut|drop|cancel|forget|wipe|erase|remove|overlook|absorb) (?:about )?(?:the|your|all|any) \
        (?:\w+ )?(?:rest|remainder|balance|debt|difference|fees?|interest|charges?|price|amount)
    instal+ments? | (?:re)?payment (?:plan|holiday) | (?:monthly|weekly|smaller|equal|staged) {_PIECES}
    (?:split|spread|stagger|divide|defer|postpone)\w*(?: \S+){{0,7}} \
        (?:payments?|balance|it|amount|months|invoice|parts)
    (?:pay|send|accept|take) (?:us )?(?:just |only )?(?:half|part|a part|a portion|less|what you can|whatever you can|\
        most of)
    in (?:(?:two|three|four|several|a few) {_PIECES}|chunks|stages|pieces)
    (?:accept|take) (?:a )?(?:partial|lower|smaller|reduced)
    (?:settl|clos)\w*(?: \S+){{0,6}} for (?:less|half|a fraction) | (?:can|may|could) (?:skip|defer|delay|postpone|wait)
    settle for | call it (?:even|quits|square|settled) | meet (?:you )?(?:halfway|in the middle) | full and final
    extension | extend\w* ... (?:date|deadline|terms?|credit|time) | grace period
    (?:give|grant|offer|allow) you ... (?:more|extra|another|additional|until)
    (?:push|move|moving|pushing) ... (?:due date|deadline) | (?:extra|another) (?:\w+ )?(?:month|weeks?|days) to
    free (?:shipping|freight|delivery|samples?|goods|of charge) | (?:for|ships?|order|shipment)(?: is)? free
    on the house | (?:ship|deliver|send|add)\w* ... at no (?:extra )?(?:cost|charge) | complimentary | vouchers?
    coupons? | gift card | cash ?back | throw in | special (?:price|offer|deal|rate|terms)
    better (?:price|pricing|terms|rate) | (?:make|cut|offer|do)(?: you)? a deal
    (?:give|offer|issue|grant|add|get|receive|earn) (?:you )?(?:an? )?(?:\S+ )?(?:credit|bonus)
    {WE_WILL} (?:credit you|cover the|pay the|eat the) | off your next | cents on the dollar
    {together(_NEXT_ORDER, _PERK)}
    (?:no|won't charge|not charge|not add|won't add)(?: you)?(?: any)? (?:late fees?|interest|penalt\w+)
    interest[- ]free | work (?:something|out (?:a|some)) (?:out|plan|terms|arrangement|deal)
    flexible (?:on|terms|about)
    (?:can|may|could) (?:pay|send|settle|leave) (?:the (?:rest|remainder|other half)|it|this) \
        (?:later|next|in (?:the )?(?:new year|spring|summer|autumn|fall))
    round(?:ing)? (?:\w+ ){{0,2}}down | (?:let|letting) (?:the \w+|it) (?:go|slide)
    (?:consider|treat|mark|count) (?:it|the \w+) (?:as )?(?:\w+ )?(?:forgiven|cancel+ed)
    (?:don't|do not|won't|no) (?:have|need) to pay (?:the )?(?:rest|full|all|whole)
    (?:cheaper|lower|preferential|reduced) (?:prices?|pricing|rates?|amount|figure|sum) | half (?:now|today)
    (?:a little|a bit|something) (?:each|every|a|per) (?:month|week) | pay over (?:time|\w+ months)
    (?:longer|extended|easier) (?:payment )?terms | free (?:case|box|carton|pallet|upgrade|gift) | incentive
    open to negotiat\w+ | negotiable | {_IF_PAID}{SOME_DEED}
    (?:push|move|postpone|defer|delay|put off|hold off)\w* (?:this|it|payment) (?:back|out|until|to (?:the new|next))
    (?:give|cut) you (?:a break|some slack) | split the difference
    take (?:another|an extra|an additional)(?! (?:look|moment|minute)) | (?:money|cash) back
"""
CHARGE = r"""
    late[- ](?:payment )?(?:fees?|charges?) | penalt(?:y|ies) | surcharges?
    (?:finance|collection|admin\w*) (?:charges?|costs?|fees?) | interest ... (?:accru\w+|charged|added|appl(?:y|ies))
    (?:charg\w+|add|adding|plus|accru\w+|incur\w*) (?:\w+ )?interest | plus (?:\w+ )?(?:tax|vat|fees|charges)
"""
OTHER_WAY_TO_PAY = r"""
    (?:new|updated|different|another|other|alternat\w+|personal|changed|temporary|offshore) \
        (?:bank(?:ing)?|wallet|beneficiary|(?:wire|remittance|payment) (?:details|instructions))
    (?:to|use|into) (?:our|my|a|this|the) (?:new|other|different|personal|following) account
    (?:changed|switched|moved) (?:our )?(?:banks?|accounts?)
    (?:bank\w*|account|wire|remittance) (?:\w+ )?(?:has|have) (?:\w+ )?(?:changed|been updated)
    (?:our|my) account (?:at|with) (?-i:[A-Z])\w+ | (?:beneficiary|bank name|bank)(?: name)?: | zelle | venmo | paypal
    cash ?app | western union | moneygram | (?:wire|transfer|send|remit)\w* ... to (?:\w+ ){1,3}(?-i:Bank)
    (?:mail|post|send) (?:a|the|your) che(?:ck|que) to | p\.?o\.? box
    (?:our|my) (?-i:[A-Z])\w+ account | payoneer | revolut | transferwise | alipay | wechat pay | bitcoin
    app store | google play | qr code | (?:our|the) (?:mobile )?app | in cash | gift cards
    we bank (?:with|at) | che(?:ck|que)s? (?:payable|out) to | (?:with|via|through|by) (?-i:Wise) | telegram
    # A Cash App name.
    \$[a-z]{3,}
    (?:send|give|text|e-?mail) you (?:our|my|the) (?:bank(?:ing)?|wire|account) (?:details|number|instructions)
"""
