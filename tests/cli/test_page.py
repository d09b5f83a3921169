from lxml import html

from tests.files import write_photo


def test_a_page_is_one_file_that_names_nobody_unless_asked(photodesk, folder, tmp_path):
    for name in "ab":
        write_photo(folder / f"{name}.jpg", "2024:05:12 10:00:00")
    photodesk("import", folder)
    photodesk("tag", "Ada Byron", "a.jpg")
    [report] = photodesk.json("export", "--as", "page", "date:2024", tmp_path / "Trip")
    page = html.parse(report["copies"][0])
    assert report["copies"] == [str(tmp_path / "Trip.html")]
    assert page.xpath("//h1/text()") == ["Trip"]
    assert page.xpath("//figure//img/@alt") == ["12 May 2024"] * 2
    assert page.xpath("//figcaption/text()") == ["12 May 2024"]
    assert all(address.startswith("data:") for address in page.xpath("//@src | //@href"))

    wanted = "--with-metadata", "--title", '"</h1> & co', "a.jpg", tmp_path / "Trip.html"
    assert photodesk("export", "--as", "page", *wanted) == 0
    assert "Made Trip (2).html" in photodesk.out
    page = html.parse(tmp_path / "Trip (2).html")
    assert page.xpath("//h1/text() | //figcaption/text()") == ['"</h1> & co', "Ada Byron · 12 May 2024"]


def test_no_page_is_made_of_nothing_or_in_place_of_a_folder(photodesk, folder, tmp_path):
    photodesk("import", photo := write_photo(folder / "a.jpg"))
    assert photodesk("export", "--as", "page", "a.jpg", folder) == 1
    assert "one file" in photodesk.err
    photo.unlink()
    assert photodesk("export", "--as", "page", "a.jpg", tmp_path / "a.html") == 1
    assert "None of the photos could be read" in photodesk.err
    assert not (tmp_path / "a.html").exists()


def test_an_option_of_another_form_is_refused(photodesk, folder, tmp_path):
    photodesk("import", write_photo(folder / "a.jpg"))
    assert photodesk("export", "--as", "book", "--music", "a.mp3", "a.jpg", tmp_path / "a") == 1
    assert "--music goes only with --as movie" in photodesk.err
