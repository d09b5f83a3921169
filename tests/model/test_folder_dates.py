from datetime import date

import pytest

from photodesk.model.folder_dates import time_in_folders

YEARS = {
    "1987": "1987|1987 Summer|Summer 1987|Xmas1987|1987Summer|1987_06_14 Wedding|19870614|14.06.1987|1987-06"
    "|Summer '87|Summer ’87|Scans 1987|003-1987|1987-001|1987年夏|1987 scanned 2019|1987 2000dpi"
    "|Box 12 (1987)",
    "2003": "2003-04 Easter|2003-04-15|Trip '03",
    "1980–1989": "1980s|The 1980's|80s|the '80s|1980er",
    "1960–1979": "1960s-70s|1960s and 1970s",
    "1972–1975": "Slides 1972-75|1972–1975|1972 to 1975|1972, 1973, 1975|1972/75|'72-'75",
    "1995–2005": "Scans 1995-2005",
}
NO_YEARS = (
    "100CANON|DCIM2019x|DCIM2019|IMG_1987|DSC01987|Roll 1987|#1987|Box 87|1234|0001|9999|19875|1920x1080"
    "|Slides 1801-1900|2001-2100|Scans 2019|Scanned 2019-05-12|Backup 2021|Grandma born 1921|D2000|Ada's 40th"
    f"|2000 dpi|{date.today().year + 1}|3f2a9c1e-1987-4c2e-9b1a-77aa00bb11cc|"
)


@pytest.mark.parametrize(
    ("name", "years"), [(name, years) for years, names in YEARS.items() for name in names.split("|")]
)
def test_years_as_people_write_them(name, years):
    guess = time_in_folders([name])
    assert str(guess) == years and guess.source.is_guess


@pytest.mark.parametrize("name", NO_YEARS.split("|"))
def test_other_numbers_are_not_years(name):
    assert time_in_folders([name]) is None


def test_the_innermost_folder_with_a_year_decides():
    assert str(time_in_folders(["1980s", "1987", "Box 2"])) == "1987"
