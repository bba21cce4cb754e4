"""Word 97 and WPS documents, which LibreOffice saves as .docx."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from extraction.errors import PaiguError
from extraction.readers import html, limits, word
from extraction.readers.blocks import Yielded
from extraction.readers.decoding import decode
from extraction.readers.packages import OLE, ZIP

# Where its installers put it on macOS and Windows, neither of which is on the PATH.
_FOLDERS = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")
# A document must not run macros, nor have what it links to fetched.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item></oor:items>"""


def read(data: bytes) -> Iterator[Yielded]:
    if data.startswith(ZIP):
        return word.read(data)
    if data.startswith((OLE, b"{\\rtf")):
        return word.read(_converted(data))
    if "<html" in decode(data).lower():  # what web systems export under the name .doc
        return html.read(data)
    raise PaiguError("it is not what its name says; open it and save it as .docx")


def _converted(data: bytes) -> bytes:
    program = shutil.which("soffice", path=os.pathsep.join([*os.get_exec_path(), *_FOLDERS]))
    if program is None:
        raise PaiguError("reading it needs LibreOffice; install that, or save the file as .docx")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        source, profile = Path(name, "document.doc"), Path(name, "profile")
        source.write_bytes(data)
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, "utf-8")
        command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless", "--convert-to", "docx"]
        subprocess.run(
            [*command, "--outdir", name, source],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=limits.MAX_SECONDS,
        )
        if not source.with_suffix(".docx").exists():
            raise PaiguError("LibreOffice cannot open it, so it is damaged or has a password; save it as .docx")
        return source.with_suffix(".docx").read_bytes()
