"""What news agencies put around a story: datelines, codes, credits and notes to editors."""

import re

from gistgraph.cluster import Span

_DASH = r"(?:--+|[_—–]|-(?=\s))"
_PLACE = r"[A-Z][\w.'’-]*(?:\s+[\w.'’/-]+){0,3}"
_CAPITALS = r"(?:[A-Z][a-z]{1,2}\.?\s?)?[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]{2,}(?:\s+[A-ZÀ-Þ.'’/-]+){0,3}"
_AGENCY = r"\((?:AP|AFP|UPI|CNN|IPS|PTI|dpa|Reuters|REUTERS|Xinhua|XINHUA|Bloomberg|Kyodo)\)"
_DATELINE = re.compile(
    rf"\s*(?:{_CAPITALS}(?:,\s*{_PLACE}){{0,3}}\s*(?:\([\w .&-]{{2,30}}\)\s*(?:{_DASH}|[-:])|{_DASH})"
    rf"|(?:{_PLACE}(?:,\s*{_PLACE}){{0,3}}\s*)?{_AGENCY}\s*(?:{_DASH}|[-:]))\s*(?=[A-ZÀ-Þ\d\"“'‘`$])"
)
# Labels that look like datelines, but that a reader must not lose.
_LABEL = re.compile(r"\s*(?:WARNING|CAUTION|DANGER|IMPORTANT|NOT|NEVER|DO|DEPRECATED|DRAFT)\b")

_NOTE_LEAD = r"(?:editor['’]?s['’]?\s+notes?|eds?\b\.?|notes?\s+to\s+(?:editors|readers))\s*(?::|--|[_—–])"
_WHOLE_BLOCK = re.compile(
    rf"\s*(?:(?i:{_NOTE_LEAD}|on\s+the\s+(?:net|web):|story\s+filed\s+by\b|for\s+use\s+by\s+clients\b)"
    r"|(?:Language|Article\s+Type):\s*\w+\s*(?:Article\s+Type:\s*\w+\s*)?$"
    r"|(?:[AP]M|BC)-[A-Z][\w-]+(?![^.]*[a-z]{3}\s+[a-z]{3})"
    r"|By\s+(?:[A-Z][\w.'’-]*,?\s+(?:and\s+)?){1,7}[A-Z][\w'’-]*\s*$"
    r"|(?:AP\s+(?:Photos?|Graphics?|NewsBrief)|Distributed\s+by\s+the)\b[^.]{0,120}\.?\s*$"
    r"|(?:ENDIT|nn|MORE|[a-z]{2,4}(?:[-/][a-z]{2,4})+)\s*$)"
)
_INSIDE = re.compile(
    rf"[(\[](?:(?i:{_NOTE_LEAD}|(?:additional\s+)?(?:reporting|editing|writing)\s+by\s)[^()\[\]]{{0,500}}"
    r"|[A-Z .,-]{0,40}(?:OPTIONAL|STORY\s+C(?:AN|OULD)\s+END)[A-Z\s.,-]{0,60})[)\]]"
    r"|\[(?:Text|Excerpts?|passage\s+omitted|(?:begin|end)\s+recording)\](?![(\[])"
    r"|&(?:UR|LR|QL|QC|QR|HT|Cx[0-9a-f]{2});"
    r"|\((?<=[.'\"”]\s\()[a-z]{2,4}(?:[-/][a-z]{2,4}){0,5}\)\s*$"
)
_CREDIT = re.compile(
    r"(?:^|(?<=[a-z]{2}[.!?])\s)[^.!?]{0,200}(?:\b[A-Z]\.[^.!?]{0,100})?\bcontributed\s+to\s+this\s+(?:report|story|article)\.?"
)
_TRAILING_NOTE = re.compile(r"(?:EDITOR['’]?S['’]?\s+NOTE|Editor['’]?s['’]?\s+[Nn]ote)\s*(?::|--|[_—–])")


def dateline_end(text: str, start: int, end: int) -> int:
    """Where the story begins in the paragraph `text[start:end]`: after "OSLO, May 3 (AP) -", or at `start`."""
    dateline = _DATELINE.match(text, start, min(end, start + 120))
    return dateline.end() if dateline and not _LABEL.match(dateline[0]) else start


def note_spans(block: str) -> list[Span]:
    """The parts of one paragraph that are addressed to editors, not to readers."""
    if _WHOLE_BLOCK.match(block):
        return [(0, len(block))]
    spans = [note.span() for note in _INSIDE.finditer(block)]
    if "contributed" in block:
        spans += [credit.span() for credit in _CREDIT.finditer(block)]
    if (note := _TRAILING_NOTE.search(block)) and not any(start <= note.start() < end for start, end in spans):
        spans.append((note.start(), len(block)))
    return spans
