import pytest

from proofs import InputError
from proofs.topics.mastermind.strategies import read_strategy, write_strategy

GAME = {"pins": 1, "colours": 2, "changes": 1, "reading": "announced", "guesses": 3}
TREE = {"guess": "1", "next": {"0,0": {"guess": "2"}}}


def test_a_file_as_people_type_it(tmp_path):
    write_strategy(path := tmp_path / "tree.json", GAME, TREE)
    assert read_strategy(path) == (GAME, TREE)
    typed = path.read_text().replace("colours", "colors").replace("0,0", "0, 0").replace(":3", ':"3"').upper()
    path.write_text(typed.replace(":1,", ":1.0,"), encoding="utf-16")
    assert read_strategy(path) == (GAME, TREE)


def test_a_key_given_twice_is_refused(tmp_path):
    write_strategy(path := tmp_path / "tree.json", GAME | {"Changes": 0}, TREE)
    with pytest.raises(InputError, match="`Changes` is given twice"):
        read_strategy(path)
