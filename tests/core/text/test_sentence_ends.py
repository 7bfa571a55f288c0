from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon.core.text.sentence_ends import sentence_ends


@pytest.mark.parametrize(
    "marked",
    [
        "It rains.| Does it?| Yes!| And no stop",
        "Dr. Smith met Mrs. Jones at 3.30 p.m. on Main St. in town.| They left.|",
        "J. R. R. Tolkien wrote it, e.g. The Hobbit.| See Fig. 3 and No. 5.|",
        "He said no.| She moved to the U.S.| Then she met the U.S. President.|",
        "Pears, plums, etc.| They rot.| It's Tom's.| Mary knows.|",
        '"Go!" he said.| "Why?"| She left (quickly).| (It was late.)| Fine.|',
        "Wait... what?| Well… I see…| Nobody came.|",
        "It was in 1984.| Orwell knew.[2]| Visit example.com today.|",
        "1. Boil water.| 2. Add tea.|",
        "Am 3. Oktober kam z. B. Prof. Weber zum 60. Jubiläum.| „Gut.“| Er ist 30.| Sie auch.|",
        "M. Dupont dit : « Viens ! »| Mme. Roy vient ?| Oui.|",
        "今天下雨。|你去吗？|他说：“不去！”|好。|",
        '他说："好。"|她说：“走。”|"行。"|',
        "「行こう。」と言った。|本当？|はい!|そうです。|",
        "यह घर है।| वह कौन है?|",
        "كيف حالك؟| أنا بخير.|",
        "We get \ufffc.| \ufffc is even.|",
    ],
)
def test_sentences_end_at_the_bars(marked):
    *sentences, _ = marked.split("|")
    assert sentence_ends(marked.replace("|", "")) == list(accumulate(map(len, sentences)))


@given(st.text('aA1 .?!…。"”)»[]字と\n'))
def test_ends_rise_and_stay_inside_the_text(text):
    ends = sentence_ends(text)
    assert ends == sorted(set(ends))
    assert all(0 < end <= len(text) for end in ends)
