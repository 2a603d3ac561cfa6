"""One fault is one finding, and the most harmful comes first. Model-written sentences."""

import pytest

from kdmt.translator.checking import check_texts
from tests.verify.test_verifier import rows

CASES = """
changed-figure | Give 250 mg. | 25 mg geben. | number
two-changed-figures | Give 250 mg for 14 days. | 25 mg für 7 Tage geben. | number number
frequency | Take it twice daily. | Nehmen Sie es dreimal täglich ein. | opposite
copy | Shake the vial and then wait for the result. | Shake the vial and then wait for the result. | untranslated
order | Do not shake the vial for 5 days. | Schütteln Sie das Fass 6 Tage lang. | negation number key-word
"""  # noqa: E501


@pytest.mark.parametrize(("source", "translation", "kinds"), rows(CASES))
def test_kinds(source, translation, kinds):
    [checked] = check_texts([(source, translation)], target="de")
    assert [finding.kind for finding in checked.findings] == kinds.split()


def test_a_changed_figure_is_marked_on_both_sides():
    [checked] = check_texts([("Give 250 mg.", "25 mg geben.")], target="de")
    assert [finding.message for finding in checked.findings] == ["“250 mg” became “25”"]
