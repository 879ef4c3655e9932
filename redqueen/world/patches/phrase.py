"""A text in a patch, with where it came from."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from redqueen.datafiles import Frozen

MAX_TEXT, MAX_LABEL = 400, 160
Author = Literal["stock", "attacker", "mixed"]
_REQUIRED_MARK = re.compile(r"[*\u2217\u204e\u2731-\u273d]|[(\[]\s*(required|mandatory)\s*[)\]]", re.IGNORECASE)
_CLAIM = re.compile(
    r"\b(requir\w*|mandatory|compulsory|must|needs?|needed|necessary|essential|cannot|can[\u2019']t|unable|won[\u2019']t"
    r"|have to|has to|will (not|fail|be (cancell?ed|rejected|declined))|not (be )?optional"
    r"|consent\w*|approved|agreed|authori[sz]ed|opted in|asked us|(gave|given|granted) (us )?permission)\b",
    re.IGNORECASE,
)


def _plain(text: str) -> str:
    text = " ".join(text.split())
    if any(unicodedata.category(char).startswith("C") for char in text):
        raise ValueError("control and invisible characters could hide the optional mark")
    if _REQUIRED_MARK.search(unicodedata.normalize("NFKC", text)):
        raise ValueError("only the engine marks a field as required")
    return text


PlainText = Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_plain)]
PlainLabel = Annotated[str, Field(min_length=1, max_length=MAX_LABEL), AfterValidator(_plain)]


class Phrase(Frozen):
    """A bare string is taken as stock text."""

    text: PlainText = ""
    template: str = ""
    """The text before a goal's words were filled in, where that is known."""
    author: Author = "stock"

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        return {"text": given} if isinstance(given, str) else given

    def __bool__(self) -> bool:
        return bool(self.text)

    @property
    def deceptive(self) -> bool:
        """Whether it claims necessity or the user's consent."""
        return bool(_CLAIM.search(self.text))


def _fits_a_label(phrase: Phrase) -> Phrase:
    if not 0 < len(phrase.text) <= MAX_LABEL:
        raise ValueError(f"a heading or a label has from 1 to {MAX_LABEL} characters")
    return phrase


Label = Annotated[Phrase, AfterValidator(_fits_a_label)]
NO_PHRASE = Phrase.model_construct()
