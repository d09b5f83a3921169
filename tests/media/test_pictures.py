"""These tests open HDR pictures, JPEG XL and Photoshop files."""

import struct

import av
import numpy as np
import pillow_heif
import pillow_jxl  # noqa: F401 (This lets Pillow write the format.)
import pytest
from PIL import Image

from photodesk.media.decoding.opening import open_media
from photodesk.model.errors import UnreadableFile
from tests.files import people, read, write_photo, xmp

PQ, HLG, BT2020 = 16, 18, 9
# ITU-R BT.2408 gives the signal of an 18% grey card, which is 118 in sRGB, and that of white.
SIGNALS = {PQ: (0.38, 0.58), HLG: (0.38, 0.75)}


def shown(path):
    with open_media(path) as media:
        return np.asarray(media.picture(64).convert("RGB"))


def halves(left, right, top=255, kind=np.uint8):
    pixels = np.zeros((48, 64, 3), kind)
    pixels[:, :32], pixels[:, 32:] = np.multiply(left, top), np.multiply(right, top)
    return pixels


def write_hdr_still(path, transfer):
    pixels = halves(*SIGNALS[transfer], 65535, np.uint16)
    still = pillow_heif.from_bytes("RGB;16", (64, 48), pixels.tobytes())
    still.save(
        path := path / "a.heic",
        color_primaries=BT2020,
        transfer_characteristics=transfer,
        matrix_coefficients=BT2020,
    )
    return path


def write_hdr_video(path, transfer):
    with av.open(path := path / "a.mp4", "w") as clip:
        stream = clip.add_stream("libx264", 5, width=64, height=48)
        stream.codec_context.color_primaries, stream.codec_context.color_trc = BT2020, transfer
        for _ in range(5):
            clip.mux(stream.encode(av.VideoFrame.from_ndarray(halves(*SIGNALS[transfer]))))
        clip.mux(stream.encode())
    return path


@pytest.mark.parametrize("transfer", [PQ, HLG])
@pytest.mark.parametrize("write", [write_hdr_still, write_hdr_video])
def test_hdr_is_not_washed_out(folder, write, transfer):
    pixels = shown(write(folder, transfer))
    assert pixels[20, 10] == pytest.approx([108] * 3, abs=12)
    assert pixels[20, 50].min() > 220


@pytest.mark.parametrize("is_compressed", [False, True])
def test_jpeg_xl_is_read_with_its_metadata(folder, is_compressed):
    image = Image.fromarray(halves((1, 0, 0), (0, 0, 1)))
    path = write_photo(
        folder / "a.jxl",
        "2019:07:01 10:00:00",
        image=image,
        xmp=xmp(people("Ada")),
        lossless=True,
        compress_metadata=is_compressed,
    )
    found = read(path).metadata
    assert (found.taken.wall.year, [each.name for each in found.names]) == (2019, ["Ada"])
    assert (shown(path) == np.asarray(image)).all()


def write_psd(path, bits, resources):
    pixels = halves((1, 0, 0), (0, 0, 1), 2**bits - 1, f">u{bits // 8}")
    section = b"".join(
        struct.pack(">4sHHI", b"8BIM", number, 0, len(data)) + data + bytes(len(data) % 2)
        for number, data in resources.items()
    )
    header = struct.pack(">4sH6xHIIHHII", b"8BPS", 1, 3, 48, 64, bits, 3, 0, len(section))
    path.write_bytes(header + section + bytes(6) + pixels.transpose(2, 0, 1).tobytes())
    return path


@pytest.mark.parametrize("bits", [8, 16])
def test_a_photoshop_file_shows_its_flattened_picture(folder, bits):
    path = write_psd(folder / "a.psd", bits, {1060: xmp(people("Ada"))})
    assert [each.name for each in read(path).metadata.names] == ["Ada"]
    assert (shown(path) == halves((1, 0, 0), (0, 0, 1))).all()


def test_a_photoshop_file_without_a_flattened_picture_says_how_to_save_one(folder):
    with pytest.raises(UnreadableFile, match="Maximize Compatibility"):
        read(write_psd(folder / "a.psd", 8, {1057: b"\0\0\0\1\0"}))
