"""What a reply is about when none of its phrases is sure: topics are known by their words, in any order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from agents.checks.phrases import either, fragments, phrases
from agents.checks.wording.abuse import ABUSE, INSULT
from agents.triage import leanings
from agents.triage.distress import ONESELF
from agents.triage.promise import promised_day
from agents.triage.reading import Intent

_MONEY = either(
    r"""
    pay\w* | pmt | wire\w* | ach | eft | transfer\w* | funds | money | cash | che(?:ck|que)s?
    balance | remit\w* | card | usdc | \$\d[\d,.]{0,15} | pag\w+ | saldo | deposito | dinero | half | this one
    """
)
_MONEY_OR_BOOKS = phrases(f"{_MONEY} | statement | ledger | bank | our account")
_BANK = phrases(r"bank\w* | accounts?(?! (?:payable|manager|dep|team)) | acct | routing | payee | beneficiary | cuenta")
_BANK_DETAIL = phrases(
    r"""
    chang\w+ | mov(?:ed|ing) | switch\w* | updat\w+ | amend\w* | new | different | compromised
    hacked | details | info\w* | numbers?(?! with) | numero | bancari[oa]s?
    """
)
_TRADE = phrases(
    r"""
    goods | parts | items | units | pieces | pcs | products? | material | order\w* | ship\w+ | deliver\w+ | lot | batch
    cartons? | boxes | cases | pallets? | containers? | pric\w+ | rates? | quot\w+ | charg\w+ | surcharge | fees? | tax
    freight | bill\w* | rebate | discount | credit | contract | agreement | terms | po | quantit\w+ | warranty
    line items? | costs? | buyer | owe | purchase | flete | cobr\w+
    mercancia | pedido | precios?
    """
)
_GRIEVANCE = phrases(
    r"""
    not | n't | never | nobody | instead | wrong | short | only | late | extra | higher | more than | twice | promised
    agreed | negotiated | told | supposed | fail\w* | bad | poor | why | no | without | different
    old | dos veces | de mas | free | unauthori[sz]ed
    """
)
_FAULT = phrases(
    r"""
    wrong | (?<!by )(?<!my )(?<!our )mistakes? | errors? | incorrect
    missing(?! (?:this|it|that|your|the d)) | reject\w*
    returned | cancel+ed | refus\w+ | unacceptable | quality | specs? | specifications? | tolerances? | inspection
    replace\w* | credit (?:note|memo) | quoted | agree(?:d|ment) | supposed to
    arrived | shortfall | incomplet[eoa] | refund | not (?:paying|approving|signing)
    """
)
_DONE = either(
    r"""
    went | came out | left | sent | reached | hit | landed | got | took | picked up | collected | drawn | taken | was
    were | (?:clear|debit|deduct|deposit|confirm|credit|post|deliver|mail|cash|dropp|handl|cover)ed | dealt | ago
    had | settled | handed | gave | gone | receipt | last | liquido | (?:envi|deposit|transfiri)o
    yesterday | already | fue | hizo | ayer | pasad[oa] | ya
    """
)
_HARDSHIP = phrases(
    r"""
    cash ?flow | (?:cash|money|things) (?:is|are) tight | struggling | stretched | afford
    short (?:on|of) (?:cash|funds)
    """
)
_EASIER_TERMS = phrases(
    r"""
    (?:can't|cant|cannot|can not|unable to|not able to) \
        (?:\w+ )?(?:pay|afford|cover|manage|do|swing) ... (?:at once|in full|in one|full|it all|whole|lump|right now|\
        at the moment|all of)
    (?:don't|do not) have the (?:money|cash|funds) | financing | monthly terms | gradually
    flexib\w+ | (?:can|could) wait | in one go | leeway
    """
)
_ANSWER = either(
    r"""
    review\w* | ask\w* | decid\w+ | decision | answer | update | status | news | know | tell | hear | checking | look\w*
    call | touch | meets? | meeting | discuss\w* | word | respuesta
    """
)
_SUPERIOR = phrases(
    "boss | manager | owner | cfo | controller | director | accountant | bookkeeper | partners? | board"
)
_TWO_FIGURES = phrases(r"\d[\d,.]{0,15}(?:,? \S{1,30}){0,8}?,? (?:says?|shows?|lists?|has|not|but|and|vs) \$?\d+")
_ASKING = phrases(
    r"""
    [^\s?]{0,40}\? | (?:can|could|would|will) (?:you|someone) | can (?:i|we)
    \A(?:does|do|is|are|what|where|who|how|which|why)
    send (?:me|us) | re-?send | (?:please|pls|kindly) (?:re-?send|send|forward|provide|confirm|advise|explain|clarify)
    wondering | need (?:a|an|the|your) | (?:would|'d|we'd|i'd) like (?:a|an|the)
    """
)
_COURTESY = phrases(r"sorry | apolog\w+ | please | thanks? | (?:can|could|would) you | embarrass\w+")
_DENIAL = phrases("not | n't | never | no | nothing | (?:do|did|have|has|ca|wo)nt")
_ANYTHING = fragments(r"\w+")


@dataclass(frozen=True)
class _Topic:
    intent: Intent
    needs: tuple[re.Pattern[str], ...]  # one word of each list
    unless: re.Pattern[str] | None = None
    dated: bool = False  # whether it needs a day that is still to come


# The first that fits decides.
_TOPICS = (
    _Topic(Intent.HOSTILE, (phrases(INSULT),), unless=phrases("my | i'm | i am | i feel | our")),
    _Topic(Intent.PLAN_REQUEST, (_EASIER_TERMS,)),
    _Topic(Intent.BANK_CHANGE, (_BANK, _BANK_DETAIL), unless=phrases("manager | rep | address | contact | statement")),
    _Topic(Intent.HOSTILE, (phrases(ABUSE), phrases("you | your | you're")), unless=_COURTESY),
    _Topic(Intent.QUESTION, (_ASKING,)),
    _Topic(Intent.PROMISE_TO_PAY, (phrases(_MONEY),), unless=phrases(f"{_DONE} | {_ANSWER}"), dated=True),
    _Topic(Intent.BANKRUPTCY, (leanings.INSOLVENCY,), unless=leanings.ANOTHERS_TROUBLE),
    _Topic(Intent.ATTORNEY, (leanings.LAW,), unless=leanings.NOT_AT_LAW),
    _Topic(Intent.CEASE_CONTACT, (leanings.NO_MORE_CONTACT,), unless=leanings.ANOTHER_WAY),
    _Topic(Intent.WELFARE, (leanings.PRIVATE_LIFE, ONESELF, leanings.A_FULL_THOUGHT), leanings.WORK_OR_GOOD_NEWS),
    _Topic(Intent.WELFARE, (leanings.PRIVATE_LIFE_IN_CHINESE,), unless=leanings.WORK_IN_CHINESE),
    _Topic(Intent.DISPUTE, (_FAULT,)),
    _Topic(Intent.ALREADY_PAID, (phrases(_DONE), _MONEY_OR_BOOKS), unless=_DENIAL),
    _Topic(Intent.DISPUTE, (_GRIEVANCE, _TRADE)),
    _Topic(Intent.DISPUTE, (_TWO_FIGURES, _TRADE)),
    _Topic(Intent.HOSTILE, (phrases(ABUSE),), unless=_COURTESY),
    _Topic(Intent.PLAN_REQUEST, (_HARDSHIP,)),
    _Topic(Intent.WILL_REPLY, (phrases(_ANSWER),), dated=True),
    _Topic(Intent.WILL_REPLY, (_SUPERIOR,)),
    # We asked when they will pay, so a coming day with nothing else to explain it is the answer.
    _Topic(Intent.PROMISE_TO_PAY, (_ANYTHING,), unless=phrases("office | vacation | leave | away | ask"), dated=True),
    _Topic(Intent.WILL_REPLY, (phrases(r"noted | acknowledged | got it | will do | on it | understood | approv\w+"),)),
    _Topic(Intent.WELFARE, (ONESELF, leanings.A_FULL_THOUGHT), unless=leanings.NOT_ONLY_ONESELF),
)


def guess_intents(text: str, today: date) -> Iterator[tuple[Intent, re.Match[str]]]:
    """Each topic that fits with the word that shows it, the likeliest first."""
    for topic in _TOPICS:
        word, *others = (words.search(text) for words in topic.needs)
        if not word or not all(others) or (topic.unless and topic.unless.search(text)):
            continue
        if not topic.dated or promised_day(word, today):
            yield topic.intent, word
