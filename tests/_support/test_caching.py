from trickrules._support.caching import cached_by_identity


def test_a_result_is_kept_for_the_same_object_until_newer_ones_displace_it():
    copy, first, equal = cached_by_identity(2)(list), [1], [1]
    kept = copy(first)
    assert copy(equal) is not kept and copy(first) is kept
    copy([2])
    assert copy(first) is not kept


def test_a_new_object_is_never_taken_for_one_that_was_freed():
    copy = cached_by_identity(2)(list)
    assert [copy([number]) for number in range(9)] == [[number] for number in range(9)]
