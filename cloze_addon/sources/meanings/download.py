"""Fetches a recommended dictionary. This is the add-on's only use of the network."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from anki.httpclient import HttpClient

from ...core.errors import ClozeError
from ...core.report import Progress
from ...dictionaries.entry import MAX_UNPACKED_BYTES, DictionaryTooLargeError
from ...dictionaries.shelf import Installed, Shelf
from ...language import Language, named
from ...store.errors import CancelledError
from .installing import install

PAGE = "https://yomidevs.github.io/wiktionary-to-yomitan/download/"
_WIKTIONARY = (
    "https://huggingface.co/datasets/daxida/wty-release/resolve/main/latest/dict/"
    "{words}/{meanings}/wty-{words}-{meanings}.zip"
)
_INTO_ENGLISH = {
    "ja": "https://github.com/yomidevs/jmdict-yomitan/releases/latest/download/JMdict_english.zip",
    "zh": "https://github.com/MarvNC/cc-cedict-yomitan/releases/latest/download/CC-CEDICT.zip",
}
# The languages in which an edition of Wiktionary explains words.
_EDITIONS = "cs de el en es fr id it ja ko ku ms nl pl pt ru th tr vi zh"
_CHUNK = 64 * 1024


@dataclass(frozen=True, slots=True)
class Offer:
    language: Language
    explained_in: Language
    url: str

    @property
    def name(self) -> str:
        return f"{self.language.name}–{self.explained_in.name}"

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


def offer_for(language: Language, own: Language) -> Offer:
    """In the user's own language where that exists, and else in English."""
    own = own if own.code in _EDITIONS.split() else named("en")
    url = _WIKTIONARY.format(words=language.code, meanings=own.code)
    return Offer(language, own, _INTO_ENGLISH.get(language.code, url) if own.code == "en" else url)


def download(shelf: Shelf, offer: Offer, progress: Progress) -> Installed:
    with shelf.scratch() as scratch:
        path = scratch / f"{offer.name}.zip"
        try:
            with HttpClient() as client, client.get(offer.url) as reply, path.open("wb") as file:
                reply.raise_for_status()
                for chunk in reply.iter_content(_CHUNK):
                    file.write(chunk)
                    progress(file.tell(), int(reply.headers.get("Content-Length", 0)))
                    if file.tell() > MAX_UNPACKED_BYTES:
                        raise DictionaryTooLargeError(path.name)
            return install(shelf, path, offer.language, progress)
        except CancelledError:
            raise
        except (OSError, ValueError, ClozeError) as error:
            raise ClozeError(
                f"The dictionary could not be fetched from {offer.host} ({error}). "
                f"Download it from {PAGE} and choose Open File."
            ) from error
