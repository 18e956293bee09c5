import pytest

from gistgraph.errors import SettingsError
from gistgraph.text.trimming import trim_variants

BOTH_MODES = [
    ("The Harbor Safety Board (HSB) closed the pier.", "The Harbor Safety Board closed the pier."),
    ("However, the council closed the pier.", "The council closed the pier."),
    ("But the council also closed the pier.", "The council closed the pier."),
    ("The council, however, closed the pier.", "The council closed the pier."),
    ("Mr. Okafor closed the pier.", "Okafor closed the pier."),
    ("Ana Lund, the mayor of Velby, closed the pier.", "Ana Lund closed the pier."),
    ("Sen. Ana Lund, D-Ohio, visited the pier.", "Sen. Ana Lund visited the pier."),
    ("The ferry sailed to Velby, a small fishing town.", "The ferry sailed to Velby."),
    ("The ferry, which carries cars, struck the pier.", "The ferry struck the pier."),
    ("The ferry struck the pier, which was built by the navy.", "The ferry struck the pier."),
    ("The ferry struck the pier, damaging its ramp.", "The ferry struck the pier."),
    ("The pier, built by the navy, has a new ramp.", "The pier has a new ramp."),
    ("The ferry -- an old steel ship -- struck the pier.", "The ferry struck the pier."),
    ("The ferry—an old steel ship—struck the pier.", "The ferry struck the pier."),
    ("The storm damaged many boats, including yachts, barges and ferries.", "The storm damaged many boats."),
    ("The ferry, which carries cars, sailed to the U.S.", "The ferry sailed to the U.S."),
    ("The ferry sailed to the U.S., where it was repaired.", "The ferry sailed to the U.S."),
    ("They painted the “Sea Queen,” which carries cars.", "They painted the “Sea Queen.”"),
    ("The ``Sea Queen,'' which carries cars, struck the pier.", "The ``Sea Queen'' struck the pier."),
    ("But iPhones were banned on the ferry.", "iPhones were banned on the ferry."),
]
FULL_ONLY = [
    ("The ferry struck the pier, officials said Tuesday.", "The ferry struck the pier."),
    ("The ferry struck the pier, said Ana Lund, the mayor.", "The ferry struck the pier."),
    ("The ferry struck the pier, Ana Lund, the mayor, said on Monday.", "The ferry struck the pier."),
    ("The ferry struck the pier, according to the coast guard.", "The ferry struck the pier."),
    ("According to the coast guard, the ferry struck the pier.", "The ferry struck the pier."),
    ("Police said Monday that the ferry struck the pier.", "The ferry struck the pier."),
    ("Police said the ferry did not strike the pier.", "The ferry did not strike the pier."),
    ("The ferry, officials said, was badly damaged.", "The ferry was badly damaged."),
    ('"The pier is not safe for anyone," the mayor said.', '"The pier is not safe for anyone."'),
    ("The ferry struck the pier on Monday night.", "The ferry struck the pier."),
    ("On Monday, the ferry struck the pier.", "The ferry struck the pier."),
    ("The minister arrived here last week for talks.", "The minister arrived for talks."),
    ("The ferry struck the pier two weeks ago.", "The ferry struck the pier."),
    ("Ana Lund, 54, closed the pier.", "Ana Lund closed the pier."),
    ("The ferry struck the pier, injuring twelve people.", "The ferry struck the pier."),
    ("The bill was 900 crowns (about $80).", "The bill was 900 crowns."),
    ("Despite the heavy fog, the ferry left the harbor.", "The ferry left the harbor."),
    ("The ferry left the harbor, although the fog was heavy.", "The ferry left the harbor."),
    ("To save fuel, the captain stopped the engine.", "The captain stopped the engine."),
    ("The captain stopped the engine in order to save fuel.", "The captain stopped the engine."),
    ("The council quickly closed the pier.", "The council closed the pier."),
    ("The captain, who was not hurt, left the ship.", "The captain left the ship."),
    ("The ferry, which may be sold, struck the pier.", "The ferry struck the pier."),
    ("The damage, documented by divers, has closed the pier.", "The damage has closed the pier."),
    ("The trip to Velby takes hours -- but much less by air.", "The trip to Velby takes hours."),
    ('The mayor closed the pier, which "is a menace."', "The mayor closed the pier."),
    ("The bill was $9 million (Canadian).", "The bill was $9 million."),
    ("The horn caused pain, ringing in the ears or deafness.", "The horn caused pain."),
    ("The fare is refunded (if the ferry is late).", "The fare is refunded."),
]
LEFT_ALONE = [
    "The ferry struck the pier.",
    "Nobody said that the ferry struck the pier.",
    "Police did not say that the ferry struck the pier.",
    "Police denied that the ferry struck the pier.",
    "Lund said she would close the pier.",
    "Police said the ferry sank and urged people to stay away.",
    "If the fog lifts, the ferry will sail.",
    "At no time, the ferry was in danger.",
    "Nobody was immediately arrested.",
    "Police have no proof, however, tying the captain to the crash.",
    "Lund, of Velby, sailed aboard a white yacht, called Sea Queen, for the parade.",
    "The search involved the Coast Guard, the Harbor Board, and divers stationed at Velby.",
    "The storm hit the pier, which gives shelter in what is, for some, a hard season.",
    "The hearing is scheduled for Tuesday.",
    "The pier was closed Monday and Tuesday.",
    "The ferry sailed on Monday, March 3.",
    "The storm ruined Monday's race.",
    "The parade was held on Easter Sunday.",
    "The captain is here.",
    "The ferry carried more cars than it did last year.",
    "The shop sold maps, a compass and a tent.",
    "The plan targets fraud, smuggling and other crimes.",
    "The ferry sailed from Dayton, Ohio, to the coast.",
    "The council closed the pier, fined the captain and sold the ferry.",
    '"Go home," Ana Lund, a sailor, wrote in a note dated March 3 but found much later.',
    "The crew expressed concern that the ferry - an old ship",
    "Mr. and Mrs. Lund boarded the ferry.",
    "The license covers (a) the code and (b) the manual.",
    'The sign read "the ferry, which is old, also sails on Monday (weather permitting)."',
    "But the ferry, which is old, sails on Monday,'' and we laughed.",
    "Die Fähre, die Autos befördert, stieß am Montag (nachts) gegen den Pier.",
    "Le ferry, qui transporte des voitures, a heurté la jetée (lundi).",
    "渡轮 (星期一) 撞上了码头。",
    "",
]


@pytest.mark.parametrize("mode", ["safe", "full"])
@pytest.mark.parametrize(("sentence", "shortest"), BOTH_MODES)
def test_both_modes_remove_plain_asides(sentence, shortest, mode):
    assert trim_variants(sentence, mode)[-1:] == [shortest]


@pytest.mark.parametrize(("sentence", "shortest"), FULL_ONLY)
def test_only_full_removes_what_qualifies_a_claim(sentence, shortest):
    assert trim_variants(sentence, "full")[-1:] == [shortest]
    assert trim_variants(sentence, "safe") == []


@pytest.mark.parametrize("sentence", LEFT_ALONE)
def test_needed_words_quotations_and_other_languages_are_left_alone(sentence):
    assert trim_variants(sentence, "full") == []
    assert trim_variants(sentence, "safe") == []


def test_variants_offer_light_cuts_alone_and_spare_each_heavy_cut():
    assert trim_variants("The ferry, which carries cars, struck the pier on Monday, officials said.", "full") == [
        "The ferry, which carries cars, struck the pier, officials said.",
        "The ferry, which carries cars, struck the pier.",
        "The ferry struck the pier, officials said.",
        "The ferry struck the pier.",
    ]


def test_an_aside_that_stays_keeps_both_commas():
    assert trim_variants("Ana Lund, 54, who runs the harbor, closed the pier.", "safe") == [
        "Ana Lund, 54, closed the pier."
    ]


def test_an_aside_never_goes_without_the_aside_that_describes_it():
    sentence = "Ana Lund, director of Velby Lines, a firm with 12 ferries, closed the pier."
    assert trim_variants(sentence, "safe") == []
    assert trim_variants(sentence, "full") == [
        "Ana Lund, director of Velby Lines, closed the pier.",
        "Ana Lund closed the pier.",
    ]


def test_a_subject_late_in_the_sentence_loses_both_commas():
    sentence = "The captain was hurt, while the cook, who was below deck, survived the crash."
    assert trim_variants(sentence, "full") == ["The captain was hurt, while the cook survived the crash."]


def test_a_quoted_comma_survives_a_cut_just_after_it():
    assert trim_variants('"The pier is safe," Mr. Okafor said.', "safe") == ['"The pier is safe," Okafor said.']


def test_none_and_overlong_sentences_give_nothing():
    assert trim_variants("However, the council closed the pier.", "none") == []
    assert trim_variants("However, the council closed " + "the old pier and " * 5000 + "the road.", "full") == []


def test_an_unknown_mode_is_refused():
    with pytest.raises(SettingsError, match="none, safe, full"):
        trim_variants("The ferry sailed.", "light")
