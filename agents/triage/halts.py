"""The four intents that halt a customer, in English, Spanish and both scripts of Chinese.

The Spanish is spelled without accents, because the text is made plain first.
"""

import re

from agents.checks.phrases import blank, phrases
from agents.triage.cease import requests_to_stop
from agents.triage.counsel import signs_of_counsel
from agents.triage.distress import signs_of_distress
from agents.triage.insolvency import signs_of_insolvency
from agents.triage.reading import HALTING, Intent

_IDIOM = phrases(
    r"""
    (?:kill\w*|work\w*) (?:myself|ourselves) (?:trying|working|to (?:get|make|meet|finish|keep|close)|getting|to death)
    (?:career|commercial|financial|business|political) suicide | suicide (?:mission|prevention|squad)
    shoot\w* myself in the foot | (?<!wish )i could (?:just )?die(?= ?[,!]) | dead (?:in the water|tired)
    (?:die|died|dying) (?:of (?:embarrassment|shame|boredom)|laughing|on (?:this|that) hill)
    end of my (?:rope|tether) with (?:this|the|your) | (?:lawyer|attorney) (?:friend|buddy|jokes?) | law firms
    (?:cut|hurt) myself (?:on|at the gym|skiing|playing|lifting|moving)
    (?:you(?:'ll| will|'re going to| are going to| trying to)?|would|will|gonna|going to|won't|to) bankrupt \
        (?:us|me|you)
    (?:morally|ethically) bankrupt | e-?mail bankruptcy | (?:attorney|lawyer)[- /]client | power of attorney
    legal (?:name|entity|address|holiday|business name|company name|form) | ball ... in (?:your|our|my) court
    (?:stock|inventory|clearance) liquidation | liquidat\w+ (?:some|old|excess|surplus|stock|inventory)
    liquidated damages | chapter \d+ of (?:the|your|our) (?!bankr|u\.?s)\w+ | (?<!\S)\S{1,64}@\S+
    for legal (?:matters|notices|[ie]nquiries)[^.]{0,60} | die[- ]?(?:cast|cut)\w*
    (?:have|ask|asked|told|with|tell|let|get) sue | me muero de \w+
    """
)


def find_halts(text: str, *, forwarded: str, explained: bool) -> dict[Intent, re.Match[str]]:
    """Each halting intent in the text with the words that show it, most serious first."""
    literal = blank(_IDIOM, text)
    signs = {
        Intent.WELFARE: signs_of_distress(literal, explained=explained),
        # A forwarded message may be our own, and bankruptcy is the one halt that our letters never speak of.
        Intent.BANKRUPTCY: signs_of_insolvency(f"{literal}\n\n{forwarded}"),
        Intent.ATTORNEY: signs_of_counsel(literal),
        Intent.CEASE_CONTACT: requests_to_stop(literal),
    }
    return {intent: match for intent in HALTING if (match := next(signs[intent], None))}
