"""Insults and swearing. The reading of replies uses the first two lists as well."""

from agents.checks.phrases import either

INSULT = either(
    r"""
    idiot\w* | moron\w* | stupid\w* | imbeciles? | dumb\w* | fools? | foolish | clowns? | jerks? | losers? | scum\w*
    dead ?beats? | crook(?:s|ed)? | liars? | thie(?:f|ves) | cheat(?:s|ers?|ing|ed)? | swindl\w+
    con ?(?:artists?|m[ae]n) | scammers? | fraudsters? | parasites? | leech(?:es)? | blood ?suck\w+ | vultures?
    freeload\w+ | low-?lifes? | cowards? | pathetic | incompeten\w+ | useless | worthless | clueless | brainless
    spineless | despicable | disgusting | obnoxious | cheapskates? | weasels? | buffoons? | amateurs | sleaz\w+ | slimy
    greedy | halfwits? | nitwits? | dimwits? | monkeys?
    """
)
PROFANITY = either(
    r"""
    \w{0,6}f+u+c+k\w* | f[*#@-]+c?k?(?:ing|in|ed|er)?(?<=[*#kgndr]) | fck\w* | (?:bull|horse)?sh[i1*!]t\w*
    (?:god)?damn\w* | ass(?:hole|hat)?s? | a[*$]{2}\w* | arse\w* | jackass\w* | b[i1*]tch\w* | bastards? | crap\w*
    piss\w* | pricks? | dick(?:head)s? | cunts? | wankers? | bollocks | wtf | stfu | effing | (?:the|to|in) hell
    screw (?:you|off|this)
    """
)
ABUSE = rf"""
    {INSULT} | {PROFANITY} | lazy | laziness | ashamed | shame(?:ful|less| on) | disgrace\w* | dishonest\w* | lying
    lies | lied | unprofessional | irresponsible | untrustworthy | ridiculous | absurd | laughable | embarrass\w+
    insulting | shady | scam | inept | illiterate | (?:a|an|complete|total) joke | you people | your kind
    people like you | (?:sick|tired) of (?:you|your|chasing|this|hearing) | fed up | shut up | grow (?:up|a \w+)
    get your act together | (?:wrong|matter) with you
    (?:can|can't|cannot) you (?:even |not )?(?:read|count)(?! (?:the|it|our)) | learn to (?:read|count)
    how (?:hard|difficult) (?:is|can) it | (?:even )?a (?:child|toddler|\S+-year-old) (?:could|would|can)
    do your (?:\w+ )?job
    (?:no|any) (?:shame|decency|integrity|brains?|morals|conscience|honou?r|principles|class) | half a brain
    (?:your|more|enough|sorry|lame) excuses? | playing games | (?:stop|quit) (?:stalling|hiding|dodging|whining|wasting)
    thick (?:skull|head) | garbage | trash | worst (?:customer|client|company) | waste of | excuse for an? | how dare
    too (?:cheap|slow|thick|dense|broke) to
    (?:are you|you are|you're) (?:\w+ )?(?:blind|deaf|insane|crazy|broke|hopeless|thick|dense) | beyond you(?=[?.!])
    (?:honest|decent|real|serious|respectable|competent|reputable) \
        (?:people|person|business\w*|compan\w+|firms?|professionals?|adults?) ... (?:pays?|would|do|don't|keeps?)
    you (?:\w+ )?have no (?:idea|clue) | how to run a
    you (?:\w+ly )?(?:couldn't|could not|can't|cannot) (?:even|(?:run|manage|organi[sz]e) an?)
    you (?:clearly|obviously|evidently|apparently) (?:\w+n't|cannot|do not|have no|lack|never)
    typical (?:of )?(?:you|(?-i:[A-Z])\w+s) | you (?:americans|foreigners|lot) | backside | your butt | incapable
    negligent | careless | sloppy | childish | appalling | contempt\w* | disgust\w* | outrageous | ignorant | arrogant
    selfish | unethical | immoral | delinquents | dodgers? | moocher\w* | bums? | rats? | pigs? | snakes? | hell
    sucks? | circus | shambles | rubbish | your word (?:is|means) (?:worth )?nothing
    (?:can't|cannot) be (?:trusted|bothered) | (?:do|does) (?:you|anyone)(?: there)? even
    (?:anyone|anybody|nobody|no one) ... (?:competent|awake|capable|literate|sane|honest)
    use your (?:brain|head)
    wasting (?:my|our) time | rip(?:ping|ped)? (?:us )?off | stiff(?:ing|ed)? us
    (?:shred|ounce|bit) of (?:honou?r|decency|integrity|sense|respect|shame) | (?:daycare|kindergarten|lemonade stand)
    call (?:yourself|yourselves|that) a
    (?:terrible|awful|horrible|lousy|rotten|bad|nightmare|hopeless) \
        (?:customer|client|payer|company|business\w*|person|people)
    (?:my|a) (?:dog|cat|goldfish|grandmother|rock|brick) (?:is|has|could|would|can) | asleep (?:at|over)
    drunks? | (?:small|simple|short) words | spell it out | crayons? | toddlers?
"""
