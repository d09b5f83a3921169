"""These helpers make photo files and sidecars."""

import json
import os
import random
import shutil
import struct
import subprocess
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import av
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw, TiffImagePlugin
from PIL.ExifTags import IFD, Base

from photodesk.media.disk import file_digest
from photodesk.media.metadata.rdf import NAMESPACES
from photodesk.media.reader import read_file
from photodesk.media.walk import Stamped, walk

pillow_heif.register_heif_opener()

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real data sets are not on this machine")


def picture(seed, size=(60, 40)):
    return Image.frombytes("RGB", (12, 8), random.Random(str(seed)).randbytes(288)).resize(size)


def scenery(seed, size=(480, 360)):
    """Draw overlapping discs of all sizes, whose edges have much the statistics of a photograph's."""
    random, image = np.random.default_rng(seed), Image.new("RGB", size, "grey")
    for radius in np.sort(3 / random.uniform(0.0006, 1, 3000) ** 0.5)[::-1]:
        colour = random.integers(30, 190) + random.integers(0, 60, 3)
        ImageDraw.Draw(image).circle(tuple(random.random(2) * size), radius, tuple(colour.tolist()))
    return image


def write_photo(path, taken=None, *, image=None, offset=None, orientation=None, gps=None, tags=None, **save):
    """Write a photo. The picture depends on the file's name, unless one is given."""
    exif = Image.Exif()
    if orientation:
        exif[Base.Orientation] = orientation
    details = {Base.DateTimeOriginal: taken, Base.OffsetTimeOriginal: offset} | (tags or {})
    if details := {tag: value for tag, value in details.items() if value}:
        exif[IFD.Exif] = details
    if gps:
        lat, lon = gps
        exif[IFD.GPSInfo] = {
            1: "S" if lat < 0 else "N",
            2: (abs(lat), 0, 0),
            3: "W" if lon < 0 else "E",
            4: (abs(lon), 0, 0),
        }
    path.parent.mkdir(parents=True, exist_ok=True)
    (image or picture(path.name)).save(path, exif=exif.tobytes(), **save)
    return path


def xmp(body="", attributes=""):
    spaces = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return (
        f"<x:xmpmeta {spaces}><rdf:RDF><rdf:Description {attributes}>{body}"
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def bag(field, *texts):
    return f"<{field}><rdf:Bag>{''.join(f'<rdf:li>{escape(t)}</rdf:li>' for t in texts)}</rdf:Bag></{field}>"


def people(*names):
    return bag("Iptc4xmpExt:PersonInImage", *names)


def region(name, x, y, w, h, kind="Face"):
    return (
        '<mwg-rs:Regions rdf:parseType="Resource"><mwg-rs:RegionList><rdf:Bag><rdf:li>'
        f'<rdf:Description mwg-rs:Name={quoteattr(name)} mwg-rs:Type="{kind}">'
        f'<mwg-rs:Area stArea:x="{x}" stArea:y="{y}" stArea:w="{w}" stArea:h="{h}"/>'
        "</rdf:Description></rdf:li></rdf:Bag></mwg-rs:RegionList></mwg-rs:Regions>"
    )


def write_video(path, *, tags=None, rotation=0, muxer=None, image=None):
    """Write a video that shows one picture for two seconds.

    `rotation` is anticlockwise, as FFmpeg counts it.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    apple = any(key.startswith("com.") for key in tags or {})
    options = {"movflags": "use_metadata_tags"} if apple else {}
    with av.open(str(path), "w", muxer, options=options) as video:
        video.metadata.update(tags or {})
        stream = video.add_stream("mpeg2video" if muxer == "mpegts" else "mpeg4", 25, width=64, height=48)
        if rotation:
            stream.set_display_rotation(rotation)
        for _ in range(50):
            video.mux(stream.encode(av.VideoFrame.from_image(image or picture(path.name, (64, 48)))))
        video.mux(stream.encode())
    return path


def write_clip(path, seconds=2, rotation=0, taken="2024-05-12T10:05:00Z", loudness=0):
    """Write a clip with sound, whose left half is red and whose right half goes from black to green."""
    with av.open(path, "w") as clip:
        clip.metadata["creation_time"] = taken
        video, sound = (
            clip.add_stream("mpeg4", rate=10, width=96, height=64),
            clip.add_stream("aac", rate=8000),
        )
        video.set_display_rotation(rotation)
        for number in range(10 * seconds):
            pixels = np.zeros((64, 96, 3), np.uint8)
            pixels[:, :48, 0], pixels[:, 48:, 1] = 255, 255 * number // (10 * seconds)
            clip.mux(video.encode(av.VideoFrame.from_ndarray(pixels)))
        samples = av.AudioFrame.from_ndarray(tone(seconds, 1000, loudness), "fltp", "mono")
        samples.sample_rate = 8000
        clip.mux([*sound.encode(samples), *video.encode(), *sound.encode()])
    return path


def tone(seconds, pitch, loudness):
    """Return one channel of a sine wave, with 8,000 samples a second."""
    return (loudness * np.sin(2 * np.pi * pitch * np.arange(8000 * seconds) / 8000)).astype(np.float32)[None]


def write_music(path, seconds=1):
    with av.open(path, "w") as music:
        stream = music.add_stream("flac", rate=8000, layout="mono")
        samples = av.AudioFrame.from_ndarray(tone(seconds, 200, 0.5), "fltp", "mono")
        samples.sample_rate = 8000
        music.mux([*stream.encode(samples), *stream.encode()])
    return path


def write_dng(path, taken, orientation=1):
    """Write a DNG with a 96 x 64 mosaic that is bright on its left, and no preview."""
    mosaic = np.full((64, 96), 2000, np.uint16)
    mosaic[:, :48] = 60000
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    for tag, kind, value in (
        (Base.DNGVersion, 1, bytes([1, 4, 0, 0])),
        (Base.CFARepeatPatternDim, 3, (2, 2)),
        (33422, 1, bytes([0, 1, 1, 2])),
        (Base.Make, 2, "Acme"),
        (Base.Model, 2, "One"),
        (Base.Orientation, 3, orientation),
        (Base.DateTimeOriginal, 2, taken),
    ):
        tags.tagtype[tag], tags[tag] = kind, value
    Image.fromarray(mosaic).save(path, "TIFF", tiffinfo=tags)
    grey, mosaic = (struct.pack("<HHIH", Base.PhotometricInterpretation, 3, 1, kind) for kind in (1, 32803))
    path.write_bytes(path.read_bytes().replace(grey, mosaic))
    return path


def write_json(path, seconds=1561975200, **fields):
    """Write a photo's JSON file as Takeout does."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"photoTakenTime": {"timestamp": str(seconds)}} | fields))
    return path


def read(path):
    [file] = (found for found in walk([path]) if not isinstance(found, Stamped))
    return read_file(file, file_digest(file.path))


def exiftool(*arguments):
    if not shutil.which("exiftool"):
        pytest.skip("ExifTool is not installed")
    return subprocess.run(["exiftool", *map(str, arguments)], capture_output=True, check=True).stdout


def tags_of(path):
    return json.loads(exiftool("-json", "-struct", "-n", "-ee", "-validate", "-all", path))[0]


def fail_with(number):
    """Return a stand-in for a system call that fails with this errno."""

    def call(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return call


def swap(one, other):
    spare = one.rename(one.with_name("spare"))
    other.rename(one)
    spare.rename(other)


def sidecar(photo):
    return photo.with_name(f"{photo.name}.xmp")
