"""The move log is the source of truth. Result columns are derived from it, so SQL can rank."""

import secrets
import string
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, Literal, TypeAlias

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from accounts.bearers import is_program
from games import uptime
from games.engine import RULE_SETS, Record, RuleSet, State
from games.engine.cards import Cards
from games.kinds import SILENCE, TERMS, Kind, Terms

GRACE = timedelta(minutes=60)
"""How long after its day closes an attempt may still be finished."""

_SILENCE_MS = SILENCE // timedelta(milliseconds=1)
_BRIEF_DELAY_MS = 3000

Phase: TypeAlias = Literal["lobby", "countdown", "running", "finished"]

ON_THE_BOARD = Q(kind=Kind.ATTEMPT, outcome="won", bar="")
"""The games that a leaderboard lists."""
UNSETTLED = Q(outcome="") | Q(is_pending=True) | ~Q(kind=Kind.ATTEMPT)
"""All games but the attempts that are over and settled, which are most of a day's games."""
TYPED_IN = Q(daily=None, race=None, seed=None)
"""The games whose cards a player typed in."""


def new_public_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


class Dealt(models.Model):
    """A rule set and 52 cards. The cards are stored so that nothing depends on how seeds work."""

    rules = models.CharField(max_length=32)
    cards = models.CharField(max_length=155)

    class Meta:
        abstract = True

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def deal(self) -> Cards:
        return tuple(self.cards.split())


class DailyDeal(Dealt):
    date = models.DateField(unique=True)
    seed = models.CharField(max_length=64)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(db_index=True)
    difficulty = models.PositiveSmallIntegerField()
    par = models.PositiveSmallIntegerField()
    # The seed of the day's gentle deal, which is public. Empty until that is dealt.
    gentle_seed = models.CharField(max_length=64, blank=True, default="", db_default="")
    # The total time during this day when no server was up.
    outage_ms = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="a_day_opens_before_it_closes", condition=Q(opens_at__lt=F("closes_at"))
            ),
        ]

    def __str__(self) -> str:
        return f"Daily deal of {self.date}"

    @property
    def contested_until(self) -> datetime:
        return self.closes_at + GRACE

    def wins(self) -> "models.QuerySet[Game]":
        """The wins on this day's board, fastest first."""
        return self.games.filter(ON_THE_BOARD).order_by("time_ms", "id")


class Race(Dealt):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    seed = models.CharField(max_length=64)
    minutes = models.PositiveSmallIntegerField()
    # Whether it pairs strangers.
    is_open = models.BooleanField(default=False)
    # If set, the race is unlisted until it ends, and only racers who have won see other tables.
    has_closed_tables = models.BooleanField(default=True)
    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True, db_index=True)
    ends_at = models.DateTimeField(null=True, db_index=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # The `merits_of` scores of racers whose accounts are deleted, so nobody behind moves up.
    departed = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Race {self.public_id}"

    def phase_at(self, now: datetime, *, is_played: bool | None = None) -> Phase:
        """Pass `is_played`, whether any racer is still playing, to save a query."""
        if self.starts_at is None or self.ends_at is None:
            return "lobby"
        if now < self.starts_at:
            return "countdown"
        has_time = uptime.race_time(now) < self.ends_at
        if has_time and is_played is None:
            is_played = self.racers.filter(game__outcome="").exists()
        return "running" if has_time and is_played else "finished"


class Racer(models.Model):
    """A player's place in a race. The earliest racer is the host."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="racing")
    # Made when the countdown starts.
    game = models.OneToOneField("Game", models.CASCADE, null=True, related_name="+")
    # The latest arrival in the lobby, or null for a racer who is away. A time at or after the start
    # means that the racer has opened their table.
    seen_at = models.DateTimeField(null=True)
    # The finishing place, cached on first use after the race.
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_place", fields=["race", "player"])]

    def __str__(self) -> str:
        return f"Racer {self.pk}"


class Presence(models.Model):
    """One reason to count a racer as in the lobby. See `games/races/presence.py`."""

    racer = models.ForeignKey(Racer, models.CASCADE, related_name="presences")
    source = models.CharField(max_length=16)
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_presence", fields=["source", "racer"])]

    def __str__(self) -> str:
        return f"Presence {self.pk}"


class Game(Dealt):
    class Outcome(models.TextChoices):
        """Expiry isn't stored: it follows from `expires_at`, so nothing has to run on time."""

        WON = "won"
        RESIGNED = "resigned"

    class Bar(models.TextChoices):
        """Why a ranked win is kept off the boards."""

        HELD = "held"
        UNRANKED = "unranked"
        BANNED = "banned"

    class Hold(models.TextChoices):
        """Why a win is, or was, held for review."""

        CHECKING = "checking", "Not yet checked"
        PACE = "pace", "Too fast a pace"
        UNPROVEN = "unproven", "Fast and unproven"
        COPY = "copy", "Repeats another line"

    class Void(models.TextChoices):
        """Why a game counts neither for its player nor against them."""

        MERGED = "merged", "A guest's sprint that was brought into an account"
        OUTAGE = "outage", "A sprint or challenge during which no server was up"
        DISCLOSED = "disclosed", "An attempt by a moderator who had seen a replay of its deal"

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="games", db_index=False
    )
    # Also set for practice on a daily's deal, which falls under the same spoiler rule.
    daily = models.ForeignKey(DailyDeal, models.PROTECT, null=True, related_name="games")
    # Likewise for a race's deal.
    race = models.ForeignKey(Race, models.PROTECT, null=True, related_name="games")
    # The day whose gentle deal this is.
    gentle = models.ForeignKey(
        DailyDeal, models.PROTECT, null=True, related_name="+", db_index=False
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PRACTICE)
    # An API token started the game or moved in it, so it is on no human leaderboard. Such an
    # attempt is barred as `unranked`. So is a sprint that a person began, which counts as not won.
    by_program = models.BooleanField(default=False, db_default=False)
    # Null means no seed, since "" is a valid seed. A daily's seed is stored only on the daily.
    seed = models.TextField(null=True)  # noqa: DJ001
    # How many entries came from a record, and weren't played here.
    head_start = models.PositiveIntegerField(default=0)
    # The head start was taken over from another game, so a review doesn't judge it.
    is_retry = models.BooleanField(default=False, db_default=False)
    started_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    # The start time on the monotonic clock: see `games.clocks`.
    boot = models.CharField(max_length=8, blank=True)
    boot_ms = models.BigIntegerField(null=True)
    # No card has been shown yet. The start is reset when the first card is shown.
    clock_waits = models.BooleanField(default=False)
    # The time spent in pauses and long gaps between moves, which is kept off the clock.
    idle_ms = models.PositiveBigIntegerField(default=0, db_default=0)
    # What the clock read at the latest pause.
    paused_ms = models.PositiveBigIntegerField(default=0, db_default=0)
    # The game is paused while the log has this many entries, so any move resumes it.
    paused_seq = models.PositiveIntegerField(null=True)
    # The player asked for a hint or the odds during the game.
    had_hints = models.BooleanField(default=False, db_default=False)
    # The player let Finish play the last moves, so the time is no best time.
    used_finish = models.BooleanField(default=False, db_default=False)
    # During the game, the player opened a replay of its deal or began another game on that deal.
    saw_deal = models.BooleanField(default=False, db_default=False)

    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    time_ms = models.PositiveBigIntegerField(null=True)
    moves = models.PositiveIntegerField(null=True)
    # Undos and restarts.
    undos = models.PositiveIntegerField(null=True)
    # The entry at which the puzzle referee ended the game, though play could have continued.
    ruled_seq = models.PositiveIntegerField(null=True)
    bar = models.CharField(max_length=8, choices=Bar, blank=True)
    hold = models.CharField(max_length=8, choices=Hold, blank=True)
    void = models.CharField(max_length=9, choices=Void, blank=True, default="", db_default="")
    # A ranked win whose time is backed up by one of the player's sprints.
    is_proven = models.BooleanField(default=False)
    # The leaderboards have yet to process the game's result, or a change to it.
    is_pending = models.BooleanField(default=False)
    # Points for the standings. Null if the game is on no board, or is not yet scored.
    points = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_ranked_attempt",
                fields=["daily", "player"],
                condition=Q(kind=Kind.ATTEMPT),
            ),
            models.CheckConstraint(
                name="a_ranked_game_is_a_daily_from_the_deal",
                condition=~Q(kind=Kind.ATTEMPT)
                | Q(daily__isnull=False, expires_at__isnull=False, head_start=0),
            ),
            models.CheckConstraint(
                name="only_a_listed_win_has_points", condition=Q(points=None) | ON_THE_BOARD
            ),
            models.CheckConstraint(
                name="a_result_is_whole",
                condition=Q(outcome="", time_ms=None, moves=None, undos=None)
                | Q(
                    outcome__in=["won", "resigned"],
                    time_ms__isnull=False,
                    moves__isnull=False,
                    undos__isnull=False,
                ),
            ),
        ]
        indexes = [
            models.Index(
                name="wins_by_time", fields=["daily", "time_ms", "id"], condition=ON_THE_BOARD
            ),
            models.Index(name="wins_by_points", fields=["points", "daily"], condition=ON_THE_BOARD),
            models.Index(
                name="unscored_wins", fields=["daily"], condition=ON_THE_BOARD & Q(points=None)
            ),
            models.Index(name="held_wins", fields=["id"], condition=Q(bar="held")),
            models.Index(name="pending_games", fields=["id"], condition=Q(is_pending=True)),
            # Without the second term, SQLite would read all of this index to find pending games.
            models.Index(
                name="unsettled_games",
                fields=["daily"],
                condition=UNSETTLED & Q(daily__isnull=False),
            ),
            models.Index(name="typed_deals", fields=["cards"], condition=TYPED_IN),
            models.Index(name="puzzle_games", fields=["player"], condition=Q(kind=Kind.PUZZLE)),
            models.Index(name="history", fields=["player", "-started_at"]),
        ]

    def __str__(self) -> str:
        return f"Game {self.public_id}"

    def save(self, *args: Any, **options: Any) -> None:
        """Labels any game that an API token starts for its own member as a program's."""
        if self._state.adding and is_program(self.player_id):
            self.by_program = True
            if self.kind == Kind.ATTEMPT:
                self.bar = self.Bar.UNRANKED
        super().save(*args, **options)

    def get_absolute_url(self) -> str:
        return f"/games/{self.public_id}"

    @property
    def contest(self) -> "Contest | None":
        """The daily, race or timed game that keeps this game's deal secret while it runs."""
        return self if self.terms.limit else self.daily or self.race

    @property
    def terms(self) -> Terms:
        return TERMS[self.kind]

    @property
    def ranked(self) -> bool:
        return self.kind == Kind.ATTEMPT and not (self.by_program or self.void)

    @property
    def is_banned(self) -> bool:
        return self.bar == Game.Bar.BANNED or not self.player.is_active

    @property
    def run_in(self) -> Race | None:
        """The race that this game is part of. None for practice on a race's deal."""
        return self.race if self.kind == Kind.RACE else None

    def has_expired(self, now: datetime) -> bool:
        now = uptime.race_time(now) if self.kind == Kind.RACE else now
        return self.expires_at is not None and now >= self.expires_at

    @property
    def ended_at(self) -> datetime | None:
        """When the last entry was made, or None if the game has no result."""
        if self.time_ms is None:
            return None
        return self.started_at + timedelta(milliseconds=self.time_ms + self.idle_ms)

    def status_at(self, now: datetime) -> Literal["playing", "won", "resigned", "expired"]:
        """The status without reading the log, so a game with no moves left is `playing`."""
        if self.outcome:
            return "won" if self.outcome == self.Outcome.WON else "resigned"
        return "expired" if self.has_expired(now) else "playing"

    def is_over(self, now: datetime) -> bool:
        return self.status_at(now) != "playing"

    def elapsed_ms(self, now: datetime) -> int:
        """The time since the start of a game that has no result. It stops at expiry."""
        if self.clock_waits:
            return 0
        end = min(now, self.expires_at) if self.expires_at else now
        return max(0, (end - self.started_at) // timedelta(milliseconds=1))

    def clock_ms(
        self, elapsed_ms: int, seq: int, last_ms: int, played_ms: int | None = None
    ) -> int:
        """The clock's reading, given `seq` entries in the log and the last at `last_ms`.

        `played_ms` is the client's reading, which only practice takes, as far as it can be true.
        Whatever it leaves out becomes `idle_ms`, which keeps a win from best times and scores.
        """
        if self.terms.has_deadline:
            return max(last_ms, elapsed_ms)
        since = max(last_ms, self.paused_ms)
        running = 0 if self.paused_seq == seq else elapsed_ms - self.idle_ms
        if played_ms is not None and self.kind == Kind.PRACTICE:
            running = min(played_ms, elapsed_ms)
        return min(max(since, running), since + _SILENCE_MS)

    def is_brief_delay(self, elapsed_ms: int, played_ms: int) -> bool:
        """Whether to ignore a client's reading, so that a dropped line costs no best time."""
        is_unbroken = not self.idle_ms and self.paused_seq is None
        return is_unbroken and elapsed_ms - played_ms <= _BRIEF_DELAY_MS

    def as_ruled(self, state: State, seq: int) -> State:
        """The state after `seq` entries, marked as over if the referee ended the game there."""
        if seq != self.ruled_seq:
            return state
        return replace(state, status="won" if self.outcome == self.Outcome.WON else "resigned")

    def entries(self, after: int = 0) -> list[tuple[str, int]]:
        """The move and `elapsed_ms` of each log entry, in order."""
        entries = self.log.filter(seq__gt=after).order_by("seq")
        return list(entries.values_list("move", "elapsed_ms"))

    def record(self) -> Record:
        """The full record, with hidden cards. Check `games.visibility` before showing it."""
        return Record(self.rule_set, self.deal, None, tuple(move for move, _ in self.entries()))


Contest: TypeAlias = DailyDeal | Race | Game


class Move(models.Model):
    """One log entry. The primary key stops a second writer, and a trigger rejects updates."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    move = models.CharField(max_length=8)
    elapsed_ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.CheckConstraint(name="seq_counts_from_1", condition=Q(seq__gte=1))]

    def __str__(self) -> str:
        return f"{self.seq}. {self.move}"


class Disclosure(models.Model):
    """Records that a moderator was shown a contested daily's cards, so they may see replays."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="disclosures", db_index=False
    )
    daily = models.ForeignKey(DailyDeal, models.CASCADE, related_name="+")
    made_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_disclosure", fields=["player", "daily"])]

    def __str__(self) -> str:
        return f"Disclosure {self.pk}"


class Heartbeat(models.Model):
    """When any server was last known to be up. There is one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Up at {self.at}"


class Outage(models.Model):
    """A time in which no server was up, or none could write to the database."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage until {self.ended_at}"


class HintLine(models.Model):
    """The winning line that a game's hints follow, from the position after `seq` entries."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    seq = models.PositiveIntegerField()
    moves = models.TextField()

    def __str__(self) -> str:
        return f"Hints for game {self.pk}"


class StoredReview(models.Model):
    """A cache of the solver's findings on a game's first `seq` entries. It may be emptied."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    seq = models.PositiveIntegerField()
    findings = models.JSONField()

    def __str__(self) -> str:
        return f"Review of game {self.pk}"
