import pytest

from shared.business.specificity import rate_specificity


@pytest.mark.parametrize(
    ("name", "avatar", "has_needs", "rating"),
    [
        ("Everyone", "everyone", False, 1),
        ("Clients", "Anyone who needs photos", True, 1),
        ("People", "local people", False, 1),
        ("Parents", None, False, 2),
        ("Parents", "Busy parents", False, 2),
        ("Landlords", "Landlords with several flats", False, 3),
        ("Job seekers", "Managers in their 30s and 40s with a dated profile photo", True, 5),
    ],
)
def test_a_segment_is_rated_by_how_well_it_picks_someone_out(name, avatar, has_needs, rating):
    assert rate_specificity(name, avatar, has_needs) == rating
