"""What news agencies put around a story: datelines, codes, credits and notes to editors.

"NASA - The agency ..." and "Editor's note: ..." are content in most documents. So the broad rules apply only to a
document that bears a mark of wire copy, and any other loses no more than a city's dateline or a reporter's credit.
"""

import re

from gistgraph.cluster import Span

_DASH = r"(?:--+|[_—–]|-(?=\s))"
_PLACE = r"[A-Z][\w.'’-]*(?:\s+[\w.'’/-]+){0,3}"
_CAPITALS = r"(?:[A-Z][a-z]{1,2}\.?\s?)?[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]+(?:\s+[A-ZÀ-Þ.'’/-]+){0,3}"
_AGENCY = (
    r"\((?:AP|AFP|UPI|CNN|IPS|PTI|dpa|Reuters|REUTERS|Xinhua|XINHUA|Bloomberg|Kyodo"
    rf"|(?:[A-Z]\w+\s){{1,3}}(?i:wire|newswire|news\sagency|news\sservice))\)\s*(?:{_DASH}|[-:])"
)
_STORY = r"\s*(?=[A-ZÀ-Þ\d\"“'‘`$])"
# The cities that news style lets stand without a state or country.
_CITIES = (
    r"AMSTERDAM|ATLANTA|BAGHDAD|BANGKOK|BEIJING|BEIRUT|BERLIN|BONN|BOSTON|BRUSSELS|CAIRO|CHICAGO|DALLAS|DENVER|DETROIT"
    r"|DUBLIN|GENEVA|HAVANA|HONG\sKONG|HOUSTON|ISLAMABAD|ISTANBUL|JERUSALEM|JOHANNESBURG|LONDON|LOS\sANGELES|MADRID"
    r"|MEXICO\sCITY|MIAMI|MILAN|MOSCOW|NEW\sDELHI|NEW\sORLEANS|NEW\sYORK|PARIS|PHILADELPHIA|PRAGUE|ROME"
    r"|SAN\sFRANCISCO|SEATTLE|SINGAPORE|STOCKHOLM|SYDNEY|TOKYO|TORONTO|VIENNA|WARSAW|WASHINGTON"
)
_REGION = r"(?:[A-Z][a-z]+(?:\s[A-Z][a-z]+)?\.?|[A-Z]\.[A-Z]\.)"
_CERTAIN_DATELINE = re.compile(
    rf"\s*(?:(?:(?:{_CAPITALS}|[A-Z]\w+(?:\s[A-Z]\w+){{0,2}})(?:,\s*{_PLACE}){{0,3}}\s*)?{_AGENCY}"
    rf"|{_CAPITALS}(?:,\s*{_PLACE}){{0,3}}\s*(?:\([\w .&-]{{2,30}}\)\s*)?_(?=\s)){_STORY}"
)
_CITY_DATELINE = re.compile(rf"\s*(?:(?:{_CITIES})(?:,\s*{_PLACE}){{0,2}}|{_CAPITALS},\s*{_REGION})\s*{_DASH}{_STORY}")
_ANY_DATELINE = re.compile(rf"\s*{_CAPITALS}(?:,\s*{_PLACE}){{0,3}}\s*(?:\([\w .&-]{{2,30}}\)\s*)?{_DASH}{_STORY}")

_TRIM_NOTE = (
    r"\((?:(?:BEGIN|END)\s+OPTIONAL\s+TRIM|STORY\s+C(?:AN|OULD)\s+END|OPTIONAL\s+(?:ADD|TRIM))[A-Z\s.,-]{0,60}\)"
)
_CODE = r"&(?:UR|LR|QL|QC|QR|HT|Cx[0-9a-f]{2});"
_WIRE_MARK = re.compile(
    rf"{_TRIM_NOTE}|{_CODE}|\bNYT-\d\d-\d\d-\d\d\s\d{{4}}|\bgraf,?\s(?:\d+\s)?pvs\b|\bEds:\s[A-Z]{{4}}|\nENDIT\s"
    r"|\bStory\sFiled\sBy\s|\bAP\sNewsBrief\b|\bAssociated\sPress\sWriter\b|\bATTENTION\s-\s[A-Z]{4}.{0,80}///"
    r"|\b(?:BC|AM|PM)(?:-[A-Z]{2,}){1,6}\s\([A-Z][\w .,]{2,30}\)\s--|\bDistributed\sby\sthe\s[\w\s/]{5,60}News\sService"
)

_NOTE_LEAD = r"(?:editor['’]?s['’]?\s+notes?|eds?\b\.?|notes?\s+to\s+(?:editors|readers))\s*(?::|--|[_—–])"
_WHOLE_BLOCK = re.compile(
    rf"\s*(?:(?i:{_NOTE_LEAD}|on\s+the\s+(?:net|web):|story\s+filed\s+by\b|for\s+use\s+by\s+clients\b)"
    r"|(?:[AP]M|BC)-[A-Z][\w-]+(?![^.]*[a-z]{3}\s+[a-z]{3})"
    r"|By\s+(?:[A-Z][\w.'’-]*,?\s+(?:and\s+)?){1,7}[A-Z][\w'’-]*\s*$"
    r"|(?:AP\s+(?:Photos?|Graphics?|NewsBrief)|Distributed\s+by\s+the)\b[^.]{0,120}\.?\s*$"
    r"|ATTENTION\s-\s.{0,80}///\s*$|.{0,60}\bgraf\b.{0,10}\bpvs\b.{0,20}$"
    r"|(?:ENDIT|\(?MORE\)?|Associated\s+Press\s+Writer|NYT-[\d-]+\s+\w+)\s*$)"
)
_INSIDE = re.compile(
    rf"[(\[](?i:{_NOTE_LEAD}|(?:additional\s+)?(?:reporting|editing|writing)\s+by\s)[^()\[\]]{{0,500}}[)\]]"
    rf"|{_TRIM_NOTE}|{_CODE}|\[(?:Text|Excerpts?|passage\s+omitted|(?:begin|end)\s+recording)\](?![(\[])"
    r"|(?:EDITOR['’]?S['’]?\s+NOTE|Editor['’]?s['’]?\s+[Nn]ote)\s*(?::|--|[_—–])[\s\S]*"
)
_NAME = r"[A-Z][\w.'’-]*"
_CREDIT = re.compile(
    rf"\s*(?:(?i:eds):\s+)?(?:The\s+Associated\s+Press|(?:{_NAME}\s+){{0,4}}(?i:(?:staff\s+)?(?:writer|reporter|researcher)s?)"
    rf"\s+{_NAME})(?:,?\s+(?:{_NAME}|and|in|researchers?)){{0,40}},?\s+contributed\s+to\s+this\s+(?:report|story|article)\.?\s*$"
)
# The initials of the desk that filed the story, such as "(ab/cd)".
_INITIALS = r"[a-z]{2,4}(?:[-/][a-z]{2,4}){0,5}"
_SIGN_OFF = re.compile(rf"\s*(?:\({_INITIALS}\)|{_INITIALS})\s*$")
_TRAILING_SIGN_OFF = re.compile(rf"(?<=[.'\"”]\s)\({_INITIALS}\)\s*$")
_OPENING = 3


def wire_spans(text: str, blocks: list[Span]) -> list[Span]:
    """The parts of a document's paragraphs, `blocks`, that are addressed to editors and not to readers."""
    datelines = _datelines(_CERTAIN_DATELINE, text, blocks)
    spans = [block for block in blocks[1:] if "contributed" in text[slice(*block)] and _CREDIT.match(text, *block)]
    if datelines or _WIRE_MARK.search(text):
        spans += datelines + _datelines(_ANY_DATELINE, text, blocks)
        return spans + [note for block in blocks for note in _notes(text, *block)]
    # Several cities label the parts of a document; one, at its head, is a dateline.
    if len(cities := _datelines(_CITY_DATELINE, text, blocks)) == 1 and cities[0][0] <= blocks[:_OPENING][-1][0]:
        spans += cities
    return spans


def _datelines(pattern: re.Pattern[str], text: str, blocks: list[Span]) -> list[Span]:
    return [found.span() for start, end in blocks if (found := pattern.match(text, start, min(end, start + 120)))]


def _notes(text: str, start: int, end: int) -> list[Span]:
    if _WHOLE_BLOCK.match(text, start, end) or _SIGN_OFF.match(text, start, end):
        return [(start, end)]
    sign_off = _TRAILING_SIGN_OFF.search(text, max(start, end - 40), end)
    return [note.span() for note in (*_INSIDE.finditer(text, start, end), sign_off) if note]
