"""The preprocessor gives the tokens that `g++ -E` gives."""

import subprocess
from pathlib import Path

import pytest

from ascendc_emu.frontend.header_index import header_index
from ascendc_emu.frontend.preprocessor import Preprocessor
from ascendc_emu.frontend.sources import Sources
from ascendc_emu.frontend.tokens import lex


@pytest.mark.parametrize("case", sorted(Path(__file__).parent.glob("cases/*.cpp")), ids=lambda path: path.stem)
def test_agrees_with_gxx(case, gxx):
    text = subprocess.run([gxx, "-std=gnu++17", "-E", "-P", case], check=True, capture_output=True, text=True).stdout
    expected = [
        token.text for line in lex(text, "") if [each.text for each in line[:2]] != ["#", "pragma"] for token in line
    ]
    preprocessor = Preprocessor(Sources(), header_index(2201), (), {"__cplusplus": "201703L"})
    preprocessor.read(str(case))
    assert [token.text for token in preprocessor.output] == expected
