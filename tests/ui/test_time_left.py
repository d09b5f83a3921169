from photodesk.library.operations import Progress
from photodesk.ui.panes.bars.progress import Pace


def test_the_time_left_follows_the_speed_of_the_present_stage():
    pace = Pace()
    heard = [
        ("Faces", 0, 0),
        ("Faces", 50, 5),
        ("Faces", 200, 20),
        ("Scenes", 0, 21),
        ("Scenes", 10, 41),
        ("Scenes", 20, 999),
    ]
    said = [pace.time_left(Progress(stage, done, 6200), 100 + now) for stage, done, now in heard]
    assert said == ["", "", "about 10 minutes left", "", "about 3 hours left", ""]
