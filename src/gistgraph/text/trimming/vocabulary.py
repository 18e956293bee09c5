"""The word lists that more than one trimming rule needs."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
DAYS = WEEKDAYS | words("today yesterday tonight tomorrow")
MONTHS = words(
    """january february march april may june july august september october november december jan. feb. mar. apr. aug.
    sept. sep. oct. nov. dec."""
)
REPORTING = words(
    """said says say told tells reported reports announced announces added adds noted notes stated warned warns
    explained explains confirmed wrote writes claimed claims argued argues testified disclosed stressed declared
    acknowledged insisted concluded recalled indicated estimated predicted contend contends contended asserted quoted
    revealed showed shows suggests emphasized"""
)

NEGATION = re.compile(
    r"\b(?:no|not|never|none|nor|neither|nobody|nothing|nowhere|cannot|without|hardly|scarcely|barely|seldom|rarely)\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_NUMBERS = words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
    dozen tens hundreds thousands millions billions trillions dozens scores half quarter twice double doubled doubling
    triple tripled tripling first second third thirds fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    decade decades century centuries percent"""
)
_CONDITIONS = words(
    """if unless until provided providing assuming assume supposing suppose depending depends barring pending except
    excepting excluding exclusive subject contingent conditional condition conditions whether only when whenever once
    otherwise case event long applicable required requires requiring requirement must shall optional optionally"""
)
_HEDGES = words(
    """may might could would should can perhaps maybe possibly possible probably probable likely unlikely apparently
    apparent allegedly alleged reportedly supposedly supposed purportedly purported presumably presumed seemingly seem
    seems seemed appear appears appeared appearing potentially potential suspected believed believe believes believing
    thought think thinks considered expected rumored rumoured unconfirmed unproven disputed roughly approximately
    almost nearly partly mostly mainly largely usually generally typically sometimes theory theoretically principle
    against false falsely wrongly mistakenly"""
)
_SOURCING = words(
    """according saying telling tell citing cited cites quoting attribute attributed claiming claim alleging allege
    alleges accused accusing accuses denied denies deny denying adding noting arguing argue warning suggesting
    suggested suggest report reporting described describing calling insisting announcing spokesman spokeswoman
    spokesperson source sources anonymity view opinion documented identified"""
)
_QUALIFIERS = _NUMBERS | DAYS | {month.rstrip(".") for month in MONTHS} | _CONDITIONS | _HEDGES | _SOURCING | REPORTING
_LETTERS = re.compile(r"[^\W\d_]+")


def qualifies_claim(text: str) -> bool:
    """Whether `text` holds a negation, number, date, condition, hedge or attribution."""
    return (
        not _QUALIFIERS.isdisjoint(_LETTERS.findall(text.lower()))
        or any(map(str.isnumeric, text))
        or bool(NEGATION.search(text))
    )
