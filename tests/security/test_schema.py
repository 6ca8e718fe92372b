"""Schemathesis on our OpenAPI schema. For a longer run: FUZZ_EXAMPLES=200 pytest this file."""

import os
import subprocess
import sys

from tests.accounts.members import PASSWORD
from tests.support.cases import SEED, WIN
from tests.support.processes import Site, clean_environment
from tests.support.remote import Remote

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
# These would end the login that the other routes are tried with.
ENDING = "/account/(logout|delete|password)$"


def test_every_answer_is_in_the_schema(postgres, tmp_path):
    # PostgreSQL refuses more values than SQLite does.
    with Site(DATABASE_URL=postgres.new_database(), RATE_LIMITS="off") as site:
        player = Remote(site.deal_today().start())
        player.post("/api/v1/account/signup", {"name": "Ann", "password": PASSWORD})
        site.python("from accounts.models import Player; Player.objects.update(is_staff=True)")
        player.play(game := player.start_daily(), WIN)
        player.start_practice(seed=SEED)
        real = {
            "game_id": game,
            "race_id": player.post("/api/v1/races").json()["id"],
            "league_id": player.post("/api/v1/leagues", {"name": "Barn"}).json()["id"],
            "date": player.get("/api/v1/daily").json()["date"],
            "period": "week",
            "name": "Ann",
        }
        lines = [f'"path.{name}" = "{value}"' for name, value in real.items()]
        # Without waiting, the answer is rightly 503 whenever background work has the solver.
        lines.append('"query.wait" = "true"')
        (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
        cookies = "; ".join(f"{name}={text}" for name, text in player.cookies.items())
        done = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run"),
                f"{site.url}/api/v1/openapi.json",
                f"--checks={','.join(CHECKS)}",
                f"--exclude-path-regex={ENDING}",
                f"--max-examples={os.environ.get('FUZZ_EXAMPLES', 5)}",
                f"--header=Cookie:{cookies}",
                f"--header=X-CSRFToken:{player.cookies['csrftoken']}",
                *("--phases=fuzzing", "--generation-deterministic", "--no-shrink"),
                *("--generation-with-security-parameters=false", "--suppress-health-check=all"),
                *("--request-timeout=120", "--max-redirects=0", "--warnings=off", "--no-color"),
            ],
            cwd=tmp_path,
            # The order of a set must not choose the examples.
            env=clean_environment() | {"PYTHONHASHSEED": "0"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr + site.output
        assert " passed" in done.stdout, done.stdout
        print(done.stdout)
