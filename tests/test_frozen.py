"""The shared methods of `frozen`, against those that `dataclass(frozen=True)` writes."""

import dataclasses
import pickle

import pytest

from handbill.frozen import frozen


@frozen
class Beast:
    name: str
    legs: int = 4


@frozen
class Mount(Beast):
    saddled: bool = False


Plain = dataclasses.make_dataclass("Mount", [("name", str), ("legs", int, 4), ("saddled", bool, False)], frozen=True)


@pytest.mark.parametrize(
    ("values", "named"),
    [(["mule"], {}), (["emu", 2], {"saddled": True}), ([], {"legs": 6, "name": "ant"}), (["ox", 4, True], {})],
)
def test_it_is_made_shown_and_hashed_as_a_dataclass_is(values, named):
    ours, plain = Mount(*values, **named), Plain(*values, **named)
    assert (repr(ours), hash(ours), dataclasses.asdict(ours)) == (repr(plain), hash(plain), dataclasses.asdict(plain))
    assert pickle.loads(pickle.dumps(ours)) == ours != dataclasses.replace(ours, legs=3)


@pytest.mark.parametrize(
    ("values", "named"),
    [([], {}), (["mule"], {"name": "ox"}), (["mule"], {"wings": 2}), (["mule", 4, True, 1], {}), ([], {"wings": 2})],
)
def test_missing_doubled_and_unknown_fields_are_refused(values, named):
    for kind in (Mount, Plain):
        with pytest.raises(TypeError):
            kind(*values, **named)


def test_it_cannot_be_changed_and_equals_only_its_own_kind():
    mule = Beast("mule")
    with pytest.raises(dataclasses.FrozenInstanceError):
        mule.legs = 3
    with pytest.raises(dataclasses.FrozenInstanceError):
        del mule.name
    assert mule == Beast("mule", 4)
    assert mule not in (Mount("mule"), ("mule", 4))


def test_a_check_that_would_never_run_is_refused():
    with pytest.raises(TypeError, match="__post_init__"):
        frozen(type("Checked", (), {"__post_init__": print}))
