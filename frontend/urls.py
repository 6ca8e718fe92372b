"""The site's pages, and the forms that they post."""

from django.urls import path

from frontend.views import (
    account,
    boards,
    free_play,
    game,
    leagues,
    lesson,
    profile,
    report,
    results,
    rules,
    standings,
    today,
)

__all__ = ["urlpatterns"]

urlpatterns = [
    path("", today.show, name="today"),
    path("daily/start", today.start, name="start-daily"),
    path("daily/<str:day>/practice", boards.practise, name="practise-daily"),
    path("play", free_play.show, name="free-play"),
    path("play/deal", free_play.enter_deal, name="enter-deal"),
    path("games/<str:game_id>", game.show, name="game"),
    path("games/<str:game_id>/again", game.again, name="play-again"),
    path("games/<str:game_id>/replay", game.replay, name="replay"),
    path("games/<str:game_id>/review", game.review, name="review"),
    path("leaderboards/", boards.show, name="leaderboards"),
    path("leaderboards/daily/<str:day>", boards.show, name="daily-board"),
    path("leaderboards/standings/<str:period>", standings.show, name="standings"),
    path("calendar/", standings.calendar, name="calendar"),
    path("calendar/<str:month>", standings.calendar, name="calendar"),
    path("results/<str:game_id>", results.show, name="result"),
    path("account/", account.show, name="account"),
    path("account/signup", account.sign_up, name="signup"),
    path("account/login", account.log_in, name="login"),
    path("account/logout", account.log_out, name="logout"),
    path("account/reset", account.ask_for_reset, name="reset"),
    path("account/reset/<str:token>", account.new_password, name="new-password"),
    path("players/<str:name>", profile.show, name="profile"),
    path("leagues/", leagues.index, name="leagues"),
    path("leagues/<str:league_id>", leagues.show, name="league"),
    path("leagues/<str:league_id>/daily/<str:day>", leagues.show, name="league-day"),
    path("leagues/<str:league_id>/members", leagues.members, name="league-members"),
    path(
        "leagues/<str:league_id>/members/<str:member_id>/remove",
        leagues.remove,
        name="remove-member",
    ),
    path("leagues/<str:league_id>/invitation/renew", leagues.renew, name="renew-invitation"),
    path("leagues/<str:league_id>/invitation/revoke", leagues.revoke, name="revoke-invitation"),
    path("leagues/<str:league_id>/leave", leagues.leave, name="leave-league"),
    path("leagues/<str:league_id>/delete", leagues.delete, name="delete-league"),
    path("invitations/<str:code>", leagues.invitation, name="invitation"),
    path("learn", lesson.show, name="lesson"),
    path("report", report.show, name="report"),
    path("rules", rules.show, name="rules"),
]
