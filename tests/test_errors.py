import pickle

import numpy as np
import pytest

from phraselight import emphasize
from phraselight.errors import UsageError, fraction, whole_number


@pytest.mark.parametrize("value", [3, np.int64(3), np.uint8(3)])
def test_any_integer_becomes_a_plain_one(value):
    number = whole_number("top", value, least=3)
    assert (number, type(number)) == (3, int)


@pytest.mark.parametrize("value", [0, 1.5, 2.0, float("nan"), float("inf"), True, "2", None])
def test_what_is_no_count_is_refused_by_name_and_value(value):
    with pytest.raises(UsageError, match=f"`batch_size` must be .* 1 or more, not {value!r}"):
        whole_number("batch_size", value, least=1)


def test_any_real_number_from_0_to_1_is_a_fraction():
    assert [fraction("share", v) for v in (0, 1, np.float32(0.3), np.int8(1))] == [0, 1, 0.3, 1]


@pytest.mark.parametrize("value", [-0.1, 1.1, float("nan"), True, "0.5"])
def test_what_is_no_fraction_is_refused(value):
    with pytest.raises(UsageError, match="`share` must be a number from 0 to 1"):
        fraction("share", value)


def test_an_error_carries_its_option_and_each_interface_spells_it(cli):
    with pytest.raises(UsageError, match=r"^`top` must") as caught:
        emphasize("Keep going", top=-1)
    assert pickle.loads(pickle.dumps(caught.value)).option == "top"
    assert cli("emphasize", "Keep going", "--top", -1).err.startswith("error: --top must")
