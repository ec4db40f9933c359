"""A question as a chapter shows it."""

from support.questions import question

from linbook.site.questions import boxes


def test_a_data_file_comes_with_a_way_to_open_it(tmp_path):
    boxes.write(question("inference/slope-inference-from-a-file"), tmp_path / "box")
    html = (tmp_path / "box.html").read_text("utf-8")
    assert html.count('href="sandbox.html"') == html.count(".csv</a>") == 1
