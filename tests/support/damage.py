"""Ways to damage an input."""

import gzip
import io
import zipfile

import maycrawl


def other_kinds(data, rng):
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", data)
    packed = gzip.compress(data)
    return [zipped.getvalue(), packed[: rng.randrange(2, len(packed))], data.decode().encode("utf-16-le")]


def misspelt(word, rng):
    place = rng.randrange(len(word))
    return word[:place] + "#" + word[place + 1 :]


def status_of(job, *arguments, **options):
    try:
        return job(*arguments, **options).status
    except maycrawl.MaycrawlError:
        return 2
