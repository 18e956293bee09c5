"""Words by which a sentence leans on an earlier one."""

import re

_OPENING = r"[\W_]*"
CONNECTIVE = re.compile(
    rf"{_OPENING}(?:but|and|or|nor|yet|so|also|however|still|thus|hence|then|therefore|meanwhile|moreover|furthermore"
    r"|instead|nevertheless|nonetheless|indeed|besides|similarly|likewise|consequently|otherwise|additionally"
    r"|accordingly|afterwards?|subsequently|separately|conversely|finally|plus|even so|as a result(?! of)"
    r"|in addition(?! to)|(?:in|by) contrast(?! to| with)|in fact|in other words|for (?:example|instance)"
    r"|on the other hand|at the same time|in the meantime|in response(?! to)|since then|by then|after that"
    r"|(?:later|earlier|first|second|third|next|rather|again|worse)(?=,))\b(?!-| far| many)",
    re.IGNORECASE,
)
PRONOUN = re.compile(
    rf"{_OPENING}(?:he|she|they|his|her|their|its|them|these|such|both(?! \w+ and)|neither"
    r"|the (?:latter|former(?= is| was))"
    r"|this(?! (?:year|month|week|morning|report|document|paper|release|manual|license|licence))|that|those(?! who)"
    r"|it(?!(?:['’]s| is| was) (?:\w+ ){1,2}(?:that|to|whether)\b))\b",
    re.IGNORECASE,
)
