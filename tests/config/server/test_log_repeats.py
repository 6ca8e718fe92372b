import logging

from config.server.log_repeats import QUIET_S, Repeats


def test_a_line_of_the_live_code_is_logged_once_in_a_while():
    repeats = Repeats()

    def passes(name, lineno, after_s):
        fields = {"name": name, "lineno": lineno, "created": 1000 + after_s}
        return repeats.filter(logging.makeLogRecord(fields))

    assert passes("games.live.writer", 1, 0)
    assert not passes("games.live.writer", 1, QUIET_S - 1)
    assert passes("games.live.writer", 2, QUIET_S - 1)
    assert passes("django.request", 1, QUIET_S - 1)
    assert passes("games.live.writer", 1, QUIET_S)
