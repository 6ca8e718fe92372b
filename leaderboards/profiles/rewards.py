"""The card backs and felts that streaks earn. They follow from the days won, so none is stored."""

from typing import NamedTuple

from leaderboards.profiles.streaks import WonDays


class Reward(NamedTuple):
    setting: str
    """`back` or `felt`, as scripts/lib/settings.js names them."""
    name: str
    title: str
    days: int | None
    """The streak that earns the reward, or None if a full month does."""

    def is_earned(self, days: WonDays) -> bool:
        return days.streaks().best >= self.days if self.days else bool(days.full_months())


REWARDS = (
    Reward("back", "clover", "Clover cards", 7),
    Reward("felt", "dusk", "Dusk felt", 30),
    Reward("back", "moon", "Moon cards", None),
    Reward("back", "harvest", "Harvest cards", 100),
    Reward("felt", "plum", "Plum felt", 365),
)
MILESTONES = {reward.days for reward in REWARDS if reward.days}
