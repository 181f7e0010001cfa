from hypothesis import given
from hypothesis import strategies as st

from quartum import Document
from quartum.formats.document import Section
from quartum.formats.sections import split_sections


@given(st.text("ab .\n。", max_size=200), st.integers(4, 30), st.sets(st.integers(0, 200), max_size=3))
def test_sections_are_short_join_to_the_text_and_know_their_lines(text, longest, starts):
    marked = tuple(Section(at, f"h{at}", 1 + text.count("\n", 0, at)) for at in sorted(starts) if at < len(text))
    parts = list(split_sections(Document("a", text, sections=marked), longest))
    assert parts and "".join(part for _, part in parts) == text
    for section, part in parts:
        assert len(part) <= longest and text.startswith(part, section.start)
        above = [each for each in marked if each.start <= section.start]
        assert section.heading == (above[-1].heading if above else "")
        assert section.line == (1 + text.count("\n", 0, section.start) if above else None)


def test_a_cut_falls_between_paragraphs_and_else_between_sentences():
    def cut(text):
        return [part for _, part in split_sections(Document("a", text), 24)]

    assert cut("One two. Three\n\nfour. Five six seven") == ["One two. Three\n\n", "four. Five six seven"]
    assert cut("One two three. Four five six seven") == ["One two three. ", "Four five six seven"]
