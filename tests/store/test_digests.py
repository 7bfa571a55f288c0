"""Stored digests are the same on every Python. This file needs nothing but pytest.

The values are those that the first release gave on Python 3.11.7 and on 3.13.16.
"""

import pytest

from cloze_addon.core.text.canonical import canonical, digest

LINK = 'See <a href="page?id=1&section=2">this page</a> now'


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("plain  text > 1", "7LyKlq"),
        (LINK, "YK9y8M"),
        (LINK.replace("&", "&amp;"), "YK9y8M"),
        ('<div><B STYLE="color: red;">a&nbsp;b</B><br></div>', "-X75Ib"),
        ('<img src=a.png alt="x&amp;y&copy">e\u0301', "_hSHvW"),
        ("<pre>\n a\tb</pre><!-- c --><i>open", "SO1pdz"),
        ("a <b", "XxluqS"),
    ],
)
def test_digests_are_pinned(html, expected):
    assert digest(canonical(html), length=6) == expected


def test_the_digest_that_older_pythons_gave_can_still_be_made():
    assert digest(canonical(LINK, as_old_python=True), length=6) == "xOYn3Q"
