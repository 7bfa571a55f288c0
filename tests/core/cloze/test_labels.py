"""Numbering, speakers and stage directions."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon.core.reciting.labels import find_labels, is_speaker


def marked(text):
    lines = text.split("\n")
    for index, labels in enumerate(find_labels(lines)):
        for start, end in reversed(labels.spans):
            line = lines[index]
            lines[index] = f"{line[:start]}‹{line[start:end]}›{line[end:]}"
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        "‹5› Thou preparest a table\nin the presence of mine enemies\n‹6› Surely goodness",
        "‹23:1› The LORD is my shepherd\n‹23:2› He maketh me to lie down",
        "‹1› I shall not want. ‹2› He maketh me lie down. ‹3› He restoreth my soul.",
        "‹1› Blessed is the man\n‹4› The ungodly are not so\n‹6› For the LORD knoweth",
        "‹1›The heavens declare\n‹2›Day unto day",
        "‹²›He maketh me",
        "one\ntwo\nthree\nfour\nthe seat, ‹5›\nsix\nseven\neight\nnine\nout of Chaos ‹10›",
        "‹(2)(a)› A person who fails to comply with subsection (1) is guilty",
        "if it is— ‹(a)› in writing; or ‹(b)› signed.",
        "‹IV.› Trochlear\n‹V.› Trigeminal\n‹VI.› Abducens",
        "‹I.› Olfactory\n‹II.› Optic",
        "‹IV› Trochlear\n‹V› Trigeminal\n‹VI› Abducens",
        "‹A.› Apples\n‹B.› Pears",
        "‹1.› Olfactory\n‹2)› Optic\n‹-› Oculomotor\n‹•› Trochlear",
        "‹1.1› Scope\n‹1.2› Terms",
        "‹§ 12› Namensrecht\n‹Article 3.› Everyone has the right to life\n‹Art. 1›",
        "‹第一条› 为了保护民事主体\n‹（一）›行为人具有能力\n‹二、›意思表示真实",
        "‹BERNARDO:› Who's there?",
        "‹BERNARDO.› Who's there?\n‹FRANCISCO.› Nay, answer me.",
        "‹BERNARDO›\nWho's there?\n‹FRANCISCO›\nNay, answer me.",
        "‹Anna:› Guten Tag.\n‹Herr Müller:› Hallo!",
        "‹田中：›おはよう。\n‹山田：（笑って）›おはよう。",
        "‹ACT I›\n‹SCENE I. Elsinore.›\n‹Enter BERNARDO›\n‹HAMLET [aside]:› More\n‹KING:› Ay",
        "‹KING: (rising)› How is it ‹[to her]› that clouds (so dark) hang? ‹[Exit.›",
        "‹[Chorus]›\nAnd so it goes. ‹[door slams]›",
    ],
)
def test_labels_are_found(text):
    assert marked(re.sub("[‹›]", "", text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "20 people came.\nIt rained.\nThey left.\n1914 was the year.",
        "1.5 mg is the dose",
        "10:30 is too late",
        "3. Oktober ist ein Feiertag.",
        "E. coli lives in the gut\nJ. K. Rowling wrote it",
        "I wandered lonely as a cloud\nI saw a crowd",
        "-5 degrees is cold",
        "Section 2 applies to all tenants.",
        "Remember: nothing lasts",
        "He said: go.\nShe said: no.",
        "他说：走吧。\n她问：为什么？",
        "THE RAVEN\nOnce upon a midnight dreary",
        "NOTHING GOLD\nCAN STAY\nSO DAWN\nGOES DOWN",
        "The LORD [is] my shepherd, and a[i] lies in [0, 1]",
        "(and this is the wonder)\nthat keeps the stars apart",
        "(s)he said so",
        "三、四个人来了。",
    ],
)
def test_what_only_looks_like_a_label_is_text(text):
    assert marked(text) == text


def test_a_speaker_speaks_until_the_next():
    lines = ["A title", "HAMLET", "To be,", "", "or not", "LADY MACBETH: Out!", "HAMLET: Ay."]
    speakers = [labels.speaker for labels in find_labels(lines)]
    assert speakers == ["", *["HAMLET"] * 4, "LADY MACBETH", "HAMLET"]
    assert is_speaker("LADY MACBETH", "Lady Macbeth.")
    assert not is_speaker("LADY MACBETH", "Macbeth")
    assert not is_speaker("", "")


def test_only_words_outside_labels_may_be_asked():
    (labels,) = find_labels(["(2) No one"])
    assert labels.words([(1, 2), (4, 6), (7, 10)]) == [1, 2]


@given(st.lists(st.text("AIVab12 .:()[]-\t", max_size=14), max_size=6))
def test_labels_lie_in_order_within_their_line(lines):
    for line, labels in zip(lines, find_labels(lines), strict=True):
        edges = [0, *(edge for span in labels.spans for edge in span), len(line)]
        assert edges == sorted(edges)
        assert all(start < end for start, end in labels.spans)
