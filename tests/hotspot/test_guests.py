from appliance.hotspot.guests import HINT_AFTER, HINT_UNTIL, MAX_RELEASED, Guests


def test_a_release_lasts_twelve_hours_and_is_renewed_by_use():
    guests = Guests({})
    assert guests.release("a", 100)
    assert not guests.release("a", 200)
    assert guests.is_released("a", 99 + 12 * 3600)
    assert not guests.is_released("a", 100 + 12 * 3600)
    assert not guests.is_released("b", 200)
    assert guests.release("a", 11 * 3600)
    assert guests.is_released("a", 22 * 3600)


def test_the_oldest_release_makes_room():
    guests = Guests({})
    for number in range(MAX_RELEASED + 1):
        guests.release(str(number), number)
    assert len(guests.released) == MAX_RELEASED
    assert not guests.is_released("0", MAX_RELEASED)


def test_a_lease_without_a_pad_raises_the_hint_and_a_pad_clears_it():
    guests = Guests({})
    assert not guests.someone_is_stuck({"a"}, 0)
    guests.release("a", 1)  # passing the portal is not yet playing
    assert guests.someone_is_stuck({"a"}, HINT_AFTER)
    guests.arrived("a")
    assert not guests.someone_is_stuck({"a"}, HINT_AFTER + 1)


def test_the_hint_ends_when_the_device_leaves_or_never_means_to_play():
    guests = Guests({})
    guests.someone_is_stuck({"a", "watch"}, 0)
    assert not guests.someone_is_stuck({"watch"}, HINT_UNTIL)
    assert not guests.someone_is_stuck({"a"}, HINT_UNTIL + 1)
    assert guests.someone_is_stuck({"a"}, HINT_UNTIL + 1 + HINT_AFTER)
    assert not guests.someone_is_stuck(set(), HINT_UNTIL + 2 + HINT_AFTER)
