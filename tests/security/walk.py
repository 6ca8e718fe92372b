"""Sends the hostile values to a running site. It reads /proc, and so needs Linux."""

import http.client
import json
import re
import resource
from pathlib import Path

from tests.security.hostile import Probe, everywhere
from tests.support.processes import PATIENCE

_FURNISH = """
import json
from django.conf import settings
from games.models import DailyDeal
from tests.security.routes import all_routes, furnish, queries_read, socket_routes
from tests.support.visitors import Visitor
settings.ALLOWED_HOSTS = ["testserver"]
ann = Visitor()
values = furnish(ann, Visitor(), DailyDeal.objects.earliest("date"))
cookies = {name: ann.client.cookies[name].value for name in ("sessionid", "csrftoken")}
places = all_routes(), socket_routes(), values, queries_read(ann, values)
print(json.dumps([cookies, *places], default=str))
"""


class Walk:
    """A moderator who owns a league and hosts a race, so that every route opens."""

    def __init__(self, site):
        self.site = site
        self._cookies, *self._places = json.loads(site.python(_FURNISH))

    def probes(self):
        def page_at(path, is_stranger):
            return self.send(Probe("", path, is_stranger=is_stranger))[1]

        return everywhere(*self._places, page_at)

    def send(self, probe):
        """Gives the answer's status and text."""
        names = ["csrftoken"] if probe.is_stranger else self._cookies
        cookies = "; ".join(f"{name}={self._cookies[name]}" for name in names)
        headers = {"Cookie": cookies, "X-CSRFToken": self._cookies["csrftoken"]}
        headers["Origin"] = self.site.url
        headers |= ({"Content-Type": probe.kind} if probe.kind else {}) | probe.headers
        line = http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=PATIENCE)
        try:
            line.request("POST" if probe.kind else "GET", probe.path, probe.body, headers)
            with line.getresponse() as answer:
                return answer.status, answer.read().decode(errors="replace")
        finally:
            line.close()

    def megabytes(self, measure):
        """`VmRSS` is the memory in use, and `VmHWM` the most that has been."""
        status = Path(f"/proc/{self.site.process.pid}/status").read_text()
        return int(re.search(rf"{measure}:\s*(\d+)", status)[1]) / 1024

    def cap_memory(self, spare_mb):
        cap = int((self.megabytes("VmData") + spare_mb) * 2**20)
        resource.prlimit(self.site.process.pid, resource.RLIMIT_DATA, (cap, cap))
