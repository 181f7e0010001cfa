"""Stamps, which tell whether a document is as it was when it was indexed.

A file's stamp is a digest of its contents and one of its status. While the status is the same, the file is not opened.
If only the status differs, as after a checkout, it is read but not parsed. Both cover the options of reading.
"""

import os
import time
from hashlib import blake2b

from quartum.formats.document import Document

READERS_VERSION = 1
"""Raise it when a reader comes to give other text or sections, so that stored indexes read their files again."""
_SECOND = 10**9


def status_digest(status: os.stat_result, options: object) -> str:
    facts = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return contents_digest(repr(facts).encode(), options)


def contents_digest(data: bytes, options: object) -> str:
    digest = blake2b(repr((READERS_VERSION, options)).encode(), digest_size=10)
    digest.update(data)
    return digest.hexdigest()


def record_stamp(record: Document) -> str:
    return contents_digest(record.text.encode(errors="surrogatepass"), (record.title, record.fields))


def outlast_tick(status: os.stat_result) -> None:
    """Waits until the file system's clock has moved on from a file's last change.

    Else the file could change again just after it is read, and keep its status.
    """
    counts_seconds = status.st_mtime_ns % _SECOND == 0 and status.st_ctime_ns % (_SECOND // 100) == 0
    tick = 2 * _SECOND if counts_seconds else _SECOND // 50
    for changed in (status.st_mtime_ns, status.st_ctime_ns):
        if 0 <= (age := time.time_ns() - changed) < tick:
            time.sleep((tick - age) / _SECOND)
