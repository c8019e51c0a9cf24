"""A file that a page carries in its form, so that it can be read another way. A browser sends a file only once."""

import zlib
from dataclasses import dataclass
from functools import cached_property

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from lossquiz.core.refusal import Refusal
from lossquiz.core.tables.text import Guess, other_guesses

MOST_CARRIED = 1_000_000  # characters, which leaves room in a request for the rest of the form
_MOST_UNPACKED = 12 * 2**20


@dataclass
class Sent:
    """An uploaded file, which `ui/carried.html` puts in a form, with a menu of encodings once it has a `guess`."""

    file: "UploadedFile[bytes]"
    is_new: bool = True
    encoding: str = ""  # as chosen in the menu
    is_recoded: bool = False  # the choice is not the one that the page showed
    guess: Guess | None = None

    @cached_property
    def content(self) -> bytes:
        self.file.seek(0)
        return self.file.read()

    @cached_property
    def carried(self) -> str:
        """The content packed for a form's field, or empty if it is too large."""
        packed = urlsafe_base64_encode(zlib.compress(self.content))
        return packed if len(packed) <= MOST_CARRIED else ""

    @property
    def guesses(self) -> list[Guess]:
        return other_guesses(self.content, self.guess) if self.guess else []


def sent_file(request: HttpRequest, most_bytes: int = _MOST_UNPACKED) -> Sent | None:
    """The file just chosen as `file`, or else the one that the page carried."""
    if isinstance(file := request.FILES.get("file"), UploadedFile):
        return Sent(file)
    if not (carried := request.POST.get("carried")):
        return None
    if not (content := unpacked(carried, most_bytes)):
        raise Refusal("The page is damaged. Choose the file again.")
    encoding = request.POST.get("encoding", "")
    return Sent(SimpleUploadedFile("carried", content), False, encoding, encoding != request.POST.get("read_as", ""))


def unpacked(data: str, most_bytes: int) -> bytes:
    """Undoes base 64 and compression. The result is empty if the data is damaged or too large."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(urlsafe_base64_decode(data), most_bytes + 1)
    except (ValueError, zlib.error):
        return b""
    return content if unpacker.eof and len(content) <= most_bytes else b""
