"""Hypothesis strategies for token lists that give every kind of tag a chance."""

from hypothesis import strategies as st

from gector_d.corpora.labels import has_separator

_RELATED = (
    "go goes went going gone Go GO city cities Cities man men it its a b ab a-b - -a a-b-a well known "
    "well-known every day everyday iPhone Iphone IPHONE becouse because big bigger , . $START $KEEP _ ß İ"
)
token = st.sampled_from(_RELATED.split()) | st.text(min_size=1, max_size=4).filter(
    lambda text: (
        text.split() == [text] and "\0" not in text and "\ufeff" not in text and not has_separator([text])
    )
)
tokens = st.lists(token, max_size=9)
