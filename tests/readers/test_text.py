import pytest

from tussle.readers.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["", "undo", "Zoë grabs José’s crown", "Þórr +2 -1 +3", "Name;HD\r\nÆgir;½\r\n"])
def test_short_text_is_decoded_as_it_was_saved(text, encoding):
    assert str(decode(text.encode(encoding))) == text
