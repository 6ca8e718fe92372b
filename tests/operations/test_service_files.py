"""The files for systemd and Compose, as far as they can be checked without running either."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from config.environment import NAMES
from tests.operations.manual import block_with
from tests.operations.proxy import DEPLOY
from tests.support.processes import PATIENCE, ROOT, find_program

UNIT = (DEPLOY / "farmers-wife.service").read_text()
PROGRAM = "/opt/farmers-wife/bin/farmers-wife"


@pytest.mark.parametrize(
    "check", [["verify", "--recursive-errors=no"], ["security", "--offline=yes", "--threshold=20"]]
)
def test_systemd_accepts_the_unit_and_finds_it_confined(tmp_path, check):
    unit = tmp_path / "farmers-wife.service"
    # It looks for the program.
    unit.write_text(UNIT.replace(PROGRAM, sys.executable))
    program = find_program(["systemd-analyze"], "systemd")
    done = subprocess.run([program, *check, unit], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr
    # A misspelt line is only a warning.
    assert unit.name not in done.stderr


def test_commands_get_the_services_user_folder_and_settings(tmp_path):
    stand_in = tmp_path / "systemd-run"
    stand_in.write_text("#!/bin/sh\nprintf '%s\\n' \"$@\"")
    stand_in.chmod(0o755)
    command = [DEPLOY / "farmers-wife", "moderator", "Ann Lee"]
    given = subprocess.check_output(command, env={"PATH": str(tmp_path)}, text=True).splitlines()
    assert given[-3:] == [PROGRAM, "moderator", "Ann Lee"]
    shared = re.findall(r"(?m)^(?:User|Group|State|Working|Environment(?!=WORKERS)|UMask).*", UNIT)
    assert [each for each in given if "=" in each] == [f"--property={line}" for line in shared]


def test_the_manual_installs_files_that_exist():
    named = re.findall(r"deploy/\S+", block_with("hosting.md", "useradd"))
    assert len(named) == 4
    assert [name for name in named if not (ROOT / name).is_file()] == []


def test_the_manual_puts_the_domain_in_the_sites_address_and_nowhere_else(tmp_path):
    files = [shutil.copy(DEPLOY / name, tmp_path) for name in ("farmers-wife.env", "Caddyfile")]
    command = block_with("hosting.md", "useradd").splitlines()[-1]
    command = re.sub(r"/etc/(caddy/)?", "", command)
    subprocess.run(["sh", "-ec", f"domain=barn.test; {command}"], cwd=tmp_path, check=True)
    lines = [line for file in files for line in Path(file).read_text().splitlines()]
    named = [line for line in lines if "barn.test" in line]
    assert named == ["PUBLIC_URL=https://barn.test", "barn.test {"]


def test_compose_passes_on_every_setting_but_those_that_its_manual_excepts():
    compose = (ROOT / "docker-compose.yml").read_text()
    app = compose[compose.index("\n  app:") : compose.index("\n  postgres:")]
    given = dict(re.findall(r"(?m)^      ([A-Z_]+): (.*)", app))
    passed = {name for name in NAMES if f"${{{name}:" in given.get(name, "")}
    assert f"target: {given['PAGES_DIR']}\n" in app.partition('source: "${PAGES_DIR:')[2]
    manual = (ROOT / "docs" / "operators" / "compose.md").read_text()
    excepted = re.findall(r"`(\w+)`", re.search(r"\(settings.md\) but (.*)", manual)[1])
    assert set(given) <= set(NAMES)
    assert sorted([*passed, "PAGES_DIR", *excepted]) == sorted(NAMES)


def test_compose_follows_the_stable_branch_of_nginx():
    assert "nginx-unprivileged:stable-alpine\n" in (ROOT / "docker-compose.yml").read_text()
