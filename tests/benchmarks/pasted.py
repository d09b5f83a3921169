"""A real album's cast, with a portrait pasted in wherever a person appears.

Who is in which photo is real, and the pictures are not. Each portrait is used once, so a person's later
appearances have no face when their portraits have run out.
"""

from collections import Counter
from random import Random
from typing import NamedTuple

from PIL import Image, ImageFilter

from photodesk.demo.family import made_up_names
from photodesk.model.capture import wall_time
from tests.files import write_photo

SIZE, SLOT, ACROSS, SLOTS = (800, 600), 200, 4, 12
HIDDEN = BLURRED = 0.2


class Truth(NamedTuple):
    """Both are by the photo's file name."""

    people: dict[str, set[str]]
    portraits: dict[str, list[tuple[str, float, float]]]  # Each has a name, and its middle in pixels.

    def face(self, file, box):
        """Return whose face a box is on. Only a portrait's middle face is that person's."""
        x, y = (box.left + box.right) / 2 * SIZE[0], (box.top + box.bottom) / 2 * SIZE[1]
        for name, middle_x, middle_y in self.portraits[file]:
            across, down = abs(x - middle_x) / SIZE[0], abs(y - middle_y) / SIZE[1]
            if across < 0.4 * (box.right - box.left) and down < 0.4 * (box.bottom - box.top):
                return name
        return None


def write_album(folder, rows, portraits, seed):
    """Write the photos of the album's most frequent people. A fifth are hidden, and a fifth blurred."""
    random, ranked = Random(seed), Counter(name for row in rows for name in row.people).most_common()
    pools = {
        name: random.sample(files := sorted(pool.iterdir()), len(files))
        for (name, _), pool in zip(ranked, sorted(portraits.iterdir()), strict=False)
    }
    called, truth = dict(zip(pools, made_up_names(len(pools)), strict=True)), Truth({}, {})
    for number, row in enumerate(rows):
        if not (cast := [name for name in row.people if name in pools]):
            continue
        file = f"{number:04}.jpg"
        truth.people[file], truth.portraits[file] = {called[name] for name in cast}, []
        canvas = Image.frombytes("RGB", (4, 3), random.randbytes(36)).resize(SIZE)
        for slot, name in zip(random.sample(range(SLOTS), SLOTS), cast, strict=False):
            if (luck := random.random()) < HIDDEN or not pools[name]:
                continue
            face, left, top = Image.open(pools[name].pop()), slot % ACROSS * SLOT + 10, slot // ACROSS * SLOT
            if luck < HIDDEN + BLURRED:
                face = face.resize((63, 70)).filter(ImageFilter.GaussianBlur(1.3))
            canvas.paste(face, (left, top))
            truth.portraits[file].append((called[name], left + face.width / 2, top + face.height / 2))
        write_photo(folder / file, f"{wall_time(row.taken):%Y:%m:%d %H:%M:%S}", image=canvas)
    return truth
