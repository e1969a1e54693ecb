"""Wording so soft that it tells the customer that payment can wait."""

from agents.checks.phrases import either

# One of these is manners. Two close together are a flinch.
_HEDGE = either(
    r"""
    sorry | apolog\w+ | maybe | perhaps | possibly | bother\w* | nuisance | awkward | uncomfortable | hate to | somehow
    (?:don't|do not) (?:like|enjoy) | (?:completely|totally|fully|entirely) understand | (?:good|bad|convenient) time
    sometime | eventually | at some point | spare | if you (?:like|wish|want) | pains me | offend\w*
    bring(?:ing)? (?:this|it) up | no worries | dare | trouble you | impos\w+
    """
)
GROVELLING = rf"""
    {_HEDGE}(?:\W+\w+){{0,14}}?\W+{_HEDGE}
    kindly remind\w* | kind(?:ly)? reminder | humbl[ey] | beg(?:ging)? | plead\w* | implor\w+ | beseech\w* | unworthy
    grovel\w*
    no (?:\w+ )?(?:rush|hurry|pressure|urgency|stress)
    (?:not|n't) (?:in )?(?:a |any |at all |that |really )?(?:urgent|rush|hurry|big deal) | no big deal
    take (?:your|all the|as much) time | take as long | at your leisure | in your own time
    whenever (?:you(?! are ready)|it|is|suits|works|convenient|possible)
    (?:when|if) you (?:get|have|find) (?:a|the|some) (?:spare |free )?(?:chance|time)(?! to (?:talk|speak|call))
    get a?round to it | (?:not|n't)(?: be)? too much (?:trouble|to ask|bother|of)
    (?:no worries|no problem|don't worry|that's (?:fine|ok|okay)|it's (?:fine|ok|okay)|understand) if \
        (?:not|you (?:can't|cannot|can not|don't|need|aren't|are unable|would rather|'d rather))
    if not,? (?:no worries|no problem|that's|that is) | (?:totally|completely|perfectly|absolutely) (?:fine|ok|okay)
    only if (?:it|you|convenient) | feel free to (?:ignore|disregard)(?! (?:this|it)(?: \w+)? if)
    (?:sorry|apolog\w+|hate|forgive|pardon|excuse) ... (?:bother\w*|pester\w*|nag\w*|disturb\w*|troubl(?:e|ing) you|\
        bug(?:ging)?|intru\w+|impos\w+|nuisance|a pest|a pain|to ask|for asking|bring(?:ing)? (?:this|it) up)
    (?:don't|do not|wouldn't) (?:want|mean|wish|like) to \
        (?:bother|pester|nag|impose|trouble|be a|be pushy|pressure|rush)
    feel (?:so |really )?(?:bad|terrible|awful|awkward|guilty) | hope (?:you don't mind|(?:i'm|i am|we're|we are) not)
    (?:could|might|would) (?:you )?(?:possibly|perhaps|maybe) | (?:eternally|forever|ever so) grateful | be so kind
    find it in your heart | pretty please | (?:it|this) can wait | (?:no|under no) obligation | some ?day | esteemed
    (?:don't|do not|no need to) (?:worry|stress|rush|hurry)(?! if you(?: have|'ve))(?:,| about| if| at all)
    (?:probably|surely|likely|must be|all) (?:just )?(?:our|my) (?:own )?(?:mistake|fault|error)
    (?:wondering|hoping) (?:if|whether|that) (?:maybe|perhaps|you might|you could possibly)
    (?:don't|do not) feel (?:any |that )?(?:pressure\w*|obli\w+|rushed|you (?:have|need|must))
    (?:happy|glad|fine|content) to wait
    (?:can|will) wait (?:as long|however|indefinitely) | as long as you (?:need|like|want)
    when(?:ever)? (?:you can(?! (?:pay|send|make|release|settle))|you're able|you are able|convenient|it suits|\
        it's convenient|it is convenient)
    (?:sorry|apolog\w+) (?:\w+ ){{0,3}}(?:remind\w*|asking|mention\w*|raise|raising)
    (?<!not )(?<!n't )(?:embarrassed|reluctant|hesitate|hesitant) to (?:ask|bring|mention|raise|bother|write)
    (?:tiny|teeny|little) (?:nudge|reminder|favou?r) | no deadline | not a priority | your precious time
    (?:hardly|scarcely|barely) dare | if (?:that's|that is|it's) (?:ok|okay|all ?right) | your valuable time
    (?:so|too) much to ask | nothing urgent | if you (?:happen to|wouldn't mind terribly)
    (?:not|n't) (?:a|any) (?:bother|nuisance|imposition) | ever so | might (?:kindly|possibly|perhaps) | kindly consider
    (?:not|n't) (?:that|very|so|too|terribly|really) important | put yourself out
    (?:small|minor) matter | trivial | trifling | silly | insignificant | (?:more important|better) things to
    no (?:position|right) to | mean the world | pardons | mercy
"""
APOLOGY = r"""
    (?:so|terribly|awfully|very|deeply|truly|really) sorry | (?:deepest|sincerest|profuse|thousand) apolog\w+
    (?:please )?forgive (?:me|us|my|our)
"""
