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
    take it from | walk | go (?:over|through)
    """
)
SOME_DEED = (
    rf"(?:,? \S{{0,80}}[^\s.!?;,]){{0,14}}?,? {WE_WILL} (?!(?:(?:also|then|just|\w+ly|have to|need to) )?{ROUTINE})\w+"
)
