"""Reading members of an archive into memory. No path in an archive is ever written to."""

import gzip
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath

LARGEST_MEMBER = 2**28  # bytes; ten times the largest published file


class ArchiveFault(ValueError):
    """What is wrong with an archive, as part of a sentence."""


def tar_members(archive: Path, wanted: Callable[[PurePosixPath], bool]) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The wanted files of a .tar.gz, in one pass."""
    place = "its start"
    try:
        with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                place = member.name
                if member.isfile() and wanted(path := PurePosixPath(member.name)):
                    content = tar.extractfile(member)
                    if content is None or member.size > LARGEST_MEMBER:
                        raise ArchiveFault(f"{place} in it is far too large")
                    yield path, content.read()
            while stream.read(2**20):  # tarfile takes a bad header for the end; gzip's checksum comes last.
                pass
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise ArchiveFault(f"it is cut off, damaged or no .tar.gz, near {place}") from error


def zip_member(archive: Path, base_name: str) -> bytes:
    """The first file of that name, in whatever folder."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            found = [entry for entry in zipped.infolist() if PurePosixPath(entry.filename).name == base_name]
            if not found:
                raise ArchiveFault(f"the zip holds no {base_name}")
            with zipped.open(found[0]) as stream:
                return stream.read(LARGEST_MEMBER)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise ArchiveFault(f"the zip cannot be read ({error})") from error
