"""Everything that players read, in one file per language.

`en.yaml` and `de.yaml` in this folder hold the phrases that no game owns. Each game keeps its own
in a folder of the same shape, `games/NAME/display/phrases/`. The terminal, the pictures and the
prompts read those files through a `Phrasebook`, and the server hands the same files to the page.

A file has one `key: text` line for each phrase. `{name}` in a text stands for a field. If the
field `count` is 1 and the file has the key with " (one)" appended, that text is used instead.
The keys that end in " (you)" belong to results, which `play.hosts.Sentence` explains.
"""

import functools
from pathlib import Path

import yaml

from ..languages import LANGUAGES, check_language

Texts = dict[str, str]
"""One text in each language, such as `{"en": "Bag", "de": "Beutel"}`."""


class Phrases:
    """The phrases of one language. Call it with a key and the fields to get the text.

    Attributes:
        language: The language's code, such as "de".
        templates: Each phrase by its key, with its fields still open.
    """

    def __init__(self, file: Path) -> None:
        self.language = file.stem
        # The base loader keeps every value a text. Any other would read `no` as False.
        self.templates: dict[str, str] = yaml.load(file.read_bytes(), yaml.BaseLoader)

    def __call__(self, key: str, /, **fields: object) -> str:
        if fields.get("count") == 1 and f"{key} (one)" in self.templates:
            key = f"{key} (one)"
        return self.templates[key].format_map(fields)


_read_phrases = functools.cache(Phrases)


class Phrasebook:
    """A folder with a file of phrases for each language. A file is read when it is first needed.

    Example:
        >>> say = SHARED_PHRASES["de"]
        >>> say("round", round=2, rounds=3)
        'Runde 2 von 3'
    """

    def __init__(self, folder: Path) -> None:
        self._files = {language: folder / f"{language}.yaml" for language in LANGUAGES}

    def __getitem__(self, language: str) -> Phrases:
        check_language(language)
        return _read_phrases(self._files[language])

    def in_all_languages(self, key: str, /, **fields: object) -> Texts:
        """Return the phrase `key` in each language, with its `fields` filled in."""
        return {language: self[language](key, **fields) for language in LANGUAGES}

    def synonyms(self, key: str) -> list[str]:
        """Return the words that the phrase `key` lists between commas, from all languages."""
        return ", ".join(self.in_all_languages(key).values()).split(", ")


SHARED_PHRASES = Phrasebook(Path(__file__).parent)
