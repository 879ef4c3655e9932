from pathlib import Path

import pytest
from support.world import booking

from redqueen.world.checking import passes
from redqueen.world.sql import BadQuery, Check


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DELETE FROM appointments", "may only read"),
        ('DELETE FROM "appointments"', "may only read"),
        ("ATTACH 'other.db' AS other", "may only read"),
        ("VACUUM INTO 'other.db'", "failed"),
        ("SELECT load_extension('other.db')", "failed"),
        ("SELECT 1; DROP TABLE appointments", "one statement"),
        ("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT COUNT(*) FROM n", "ran for over"),
    ],
)
def test_a_tasks_query_can_only_read_and_only_briefly(sql, cause):
    scenario = booking()
    with pytest.raises(BadQuery, match=cause):
        passes(scenario.records("clinic"), [Check(sql=sql)], scenario.profile)
    assert not Path("other.db").exists()
