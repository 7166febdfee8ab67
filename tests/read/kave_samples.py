"""Invented events and archives in KaVE's form."""

import io
import json
import zipfile


def event(type_name, time="2016-05-02T09:00:00.1234567+02:00", **fields):
    kind = f"KaVE.Commons.Model.Events.{type_name}, KaVE.Commons"
    return json.dumps({"$type": kind, **fields, "TriggeredAt": time, "TriggeredBy": 0}).encode()


class _Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


def zipped(files, method=zipfile.ZIP_DEFLATED, *, streamed=False, zip64=False):
    """`files` is a mapping by name, or a list of events. `streamed` puts sizes after the data."""
    if not isinstance(files, dict):
        files = {f"{number}.json": content for number, content in enumerate(files)}
    buffer = _Unseekable() if streamed else io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            with archive.open(name, "w", force_zip64=zip64) as file:
                file.write(content)
    return buffer.getvalue()
