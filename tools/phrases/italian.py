"""Italian has no treebank here, so Spanish and French sentences are given Italian words.

Each word is replaced by an Italian one of its class. The result means nothing, but has the word
order that the three languages share, and Italian's function words and endings.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import wordfreq

from cloze_addon.language import Language

# Model-written. A tag, the source words that these stand in for (none: all others), Italian words.
_CLOSED_CLASSES = (
    ("ADP", "de", "di di di di della della delle degli"),
    ("ADP", "del du des", "del della dei delle degli dello"),
    ("ADP", "a à", "a a ad alla alle"),
    ("ADP", "al au aux", "al alla ai alle allo agli"),
    ("ADP", "en dans", "in in in nel nella nei nelle negli nello"),
    ("ADP", "por par desde depuis", "da dal dalla dai dalle dagli dallo per"),
    ("ADP", "para pour", "per"),
    ("ADP", "con avec", "con con con col"),
    ("ADP", "", "su sul sulla sui sulle sugli tra fra senza dopo durante contro verso sotto"),
    ("ADP", "", "come secondo presso entro attraverso tramite oltre fino sopra dentro nonostante"),
    ("DET", "el la le los las les", "il il il la la la lo i i gli le le"),
    ("DET", "un una une", "un un una una uno"),
    ("DET", "su sus son sa ses leur leurs mi", "suo sua suoi sue loro mio mia miei tuo tua nostro"),
    ("DET", "", "questo questa questi queste quel quella quei quelle ogni tutti tutto tutte tutta"),
    ("DET", "", "alcuni alcune qualche molti molte nessun nessuna tale qualsiasi nostra vostro"),
    ("CCONJ", "y e et", "e e e e ed"),
    ("CCONJ", "", "o o ma ma oppure né sia"),
    ("SCONJ", "que", "che"),
    ("SCONJ", "", "se quando perché mentre come poiché sebbene affinché finché benché"),
    ("SUBJECT", "que qui", "che"),
    ("SUBJECT", "se", "si"),
    ("SUBJECT", "", "io tu lui lei noi voi loro si ci questo chi ciò nessuno tutti qualcuno"),
    ("PRON", "que qui cual dont où", "che che cui quale"),
    ("PRON", "se", "si"),
    ("PRON", "", "mi ti ci vi lo la li gli ne me te lui lei noi quello questo uno ciò qualcosa"),
    ("AUX", "es est son sont", "è è è è sono sono sei siamo siete c'è"),
    ("AUX", "a ha han ont", "ha ha ha hanno hanno ho hai abbiamo avete è"),
    ("AUX", "été sido", "stato stata stati state"),
    ("AUX", "ser être haber avoir estar", "essere essere aver avere essendo"),
    ("AUX", "", "era erano fu furono sarà sarebbe sia siano fosse aveva avevano abbia avrebbe"),
    ("AUX", "", "può possono posso puoi potrebbe deve devono devo dovrebbe viene venne sta sto"),
    ("ADV", "no ne", "non"),
    ("ADV", "más plus", "più"),
    ("ADV", "muy très tan", "molto così troppo"),
    ("ADV", "", "anche solo ancora già sempre mai poi ora oggi ieri domani qui là bene male meno"),
    ("ADV", "", "prima spesso quasi circa però quindi invece inoltre subito insieme forse dove"),
    ("NUM", "", "due due tre quattro cinque sette otto nove dieci venti cento mille milioni"),
)
_ELIDED = {"d'": ("d'", "dell'", "all'", "nell'", "dall'"), "l'": ("l'", "l'", "un'")}
_ADJECTIVE = re.compile(".{3,}(al|bil|ant|ent|es|lar)[ei]")
_PARTICIPLE = re.compile(".+([aiu]t[oaie]|[ae]ndo|(tt|s|st|rt|nt|lt)[oa])")


class Italianiser:
    def __init__(self, italian: Language) -> None:
        self._random = random.Random(0)
        self._words: dict[tuple[str, str], list[str]] = defaultdict(list)
        for tag, sources, words in _CLOSED_CLASSES:
            for source in sources.split() or [""]:
                self._words[tag, source] += words.split()
        closed = {word for words in self._words.values() for word in words}
        self._by_vowel: dict[str, list[str]] = defaultdict(list)
        for rank, word in enumerate(wordfreq.top_n_list("it", 20_000), 1):
            if word.isalpha() and word not in closed and (tag := _open_class(italian, word)):
                copies = [word] * (1 if tag == "ADV" else 1 + 4_000 // (rank + 200))
                self._words[tag, ""] += copies
                self._by_vowel[tag] += copies * (word[0] in "aeiou")

    def words(self, words: Sequence[str], tags: Sequence[str]) -> Iterator[str]:
        for word, tag in zip(words, tags, strict=True):
            choices = self._words.get((tag, word.lower())) or self._words.get((tag, ""))
            if not choices or not word[0].isalpha():
                yield word
                continue
            italian = self._random.choice(choices)
            elided = _ELIDED.get(word[:2].lower())
            if elided and self._by_vowel[tag]:
                italian = self._random.choice(elided) + self._random.choice(self._by_vowel[tag])
            yield italian.capitalize() if word[0].isupper() else italian


def _open_class(italian: Language, word: str) -> str:
    lemma = italian.lemmas(word)[0]
    if len(word) < 3 or lemma[0].isupper():
        return ""
    if word.endswith("mente"):
        return "ADV"
    if lemma.endswith(("are", "ere", "ire", "rre")) and italian.zipf(lemma[:-3] + "ari") < 3:
        if word.startswith(lemma[:-1]):
            return "INFINITIVE"
        return "PARTICIPLE" if _PARTICIPLE.fullmatch(word) else "VERB"
    stem = word[:-1].removesuffix("h")
    agrees = all(italian.zipf(stem + vowel) or italian.zipf(f"{stem}h{vowel}") for vowel in "oaie")
    return "ADJ" if agrees or _ADJECTIVE.fullmatch(word) else "NOUN"
