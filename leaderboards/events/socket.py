from games.live import feeds


class EventSocket(feeds.FeedSocket):
    pass
