"""Turns a PDF into a picture of each page, so that no script, link, metadata or embedded file comes with it.

PDFium draws them in a process of its own, which is ended if it takes too much time or memory.
"""

import resource
import subprocess
import sys
from base64 import b64decode, b64encode
from io import BytesIO

from lossquiz.core.refusal import Refusal

SECONDS, MEMORY = 20, 2**30  # of the processor; bytes
LONGEST_WAIT = 60  # seconds, for other people's files and then for this one
_REFUSED = 3  # the child's exit status when it has written why


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


def photographed(content: bytes, *, longest_side: int, most_pages: int) -> list[bytes]:
    """Each page as a JPEG. Raises `Refusal`."""
    from lossquiz.core.work.children import Busy, one_child  # the child has no use for Django

    command = [sys.executable, "-P", "-m", __name__, str(longest_side), str(most_pages)]
    try:
        with one_child(LONGEST_WAIT):
            done = subprocess.run(command, input=content, capture_output=True, timeout=LONGEST_WAIT, check=False)
    except (Busy, subprocess.TimeoutExpired):
        raise Refusal("The server is too busy to read that PDF. Try again, or attach photographs.", 503) from None
    if done.returncode == _REFUSED:
        raise Refusal(done.stdout.decode())
    if done.returncode:
        raise Refusal("That PDF is too intricate to draw. Attach photographs of its pages.")
    return [b64decode(line) for line in done.stdout.split()]


def _draw(content: bytes, longest_side: int, most_pages: int) -> list[bytes]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(content)
        document.init_forms()  # or what was typed into a form's fields would be left out
        if len(document) > most_pages:
            raise Refusal(f"That PDF has {len(document)} pages, and may have {most_pages} at most.")
        drawn = []
        for page in document:
            image = page.render(scale=longest_side / max(page.get_size())).to_pil()
            image.convert("RGB").save(file := BytesIO(), "jpeg", quality=95)
            drawn.append(file.getvalue())
    except pypdfium2.PdfiumError:
        raise Refusal("That PDF cannot be opened. It is damaged, or needs a password.") from None
    return drawn


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    try:
        sys.stdout.buffer.write(b"\n".join(map(b64encode, _draw(sys.stdin.buffer.read(), *map(int, sys.argv[1:])))))
    except Refusal as refusal:
        sys.stdout.write(str(refusal))
        sys.exit(_REFUSED)
