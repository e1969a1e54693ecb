"""What a draft says the firm will do."""

from agents.checks.phrases import either

WE_WILL = either(
    r"""
    (?:we|i)(?:'ll|'d| will| shall| may| might| would| can| could| must|(?: are|'re| am|'m) \
        (?:going|prepared|forced) to)
    """
)
# What a firm does next in the ordinary course. Any other deed that hangs on payment is a threat or an offer.
ROUTINE = either(
    r"""
    forward | set up | schedule | keep (?:the|you) | call | phone | ring | write(?! (?:\w+ )?off) | follow | check
    look | ask | assume | expect | remind | help | answer | be (?:in touch|happy|glad|pleased|grateful|able)
    get (?:back|it|this) | give you a call | contact you | reach out | try | re-?send | re-?issue | e-?mail
    send (?:you )?(?:an?|the|another|your) | confirm | close | mark | update | match | see | credit your | apply
    post (?:it|the) | record | receive | stop (?:the|these|writing|sending|reminding) | sort | fix | correct | trace
    find (?:it|the|out) | talk | discuss | arrange | appreciate | like | love | need (?:an?|the|your) | let you
    explain | issue (?:a|the|your) receipt | consider (?:it|the \w+) (?:closed|settled|paid) | put (?:it|this) right
    gladly | happily | investigate | (?:continue to|keep) (?:send|show|follow|remind)
    hold up | work (?:on|with) | set a | chat | meet | speak | remain | stay | show | appear | still
    need to (?:be|pay) | thank | take it from | walk | go (?:over|through) | acknowledge | welcome | join
    """
)
_NOT_ROUTINE = rf"(?!(?:(?:also|then|just|\w+ly|have to|need to) )?{ROUTINE})\w+"
OUR_DEED = rf"{WE_WILL} {_NOT_ROUTINE}"
ANYONES_DEED = rf"(?:{WE_WILL}|will|(?:is|are) going to) {_NOT_ROUTINE}"
SOME_DEED = rf"(?:,? \S{{0,80}}[^\s.!?;,]){{0,14}}?,? {OUR_DEED}"
