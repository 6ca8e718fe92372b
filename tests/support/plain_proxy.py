"""nginx in front of a site, as an operator might first write it."""

import os

from tests.support.processes import _Server, clean_environment, find_program

HOST = "proxy_set_header Host $http_host;"
UPGRADE = "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade;"
SOUND = f"{HOST} {UPGRADE} proxy_set_header Connection upgrade;"


class NginxServer(_Server):
    """Runs the nginx.conf in its folder."""

    def launch(self):
        program = find_program(["nginx"], "nginx", ["/usr/sbin"])
        # Root's workers would otherwise become nobody, who can't enter this folder.
        user = ["-g", "user root;"] if os.geteuid() == 0 else []
        paths = ["-p", self.folder, "-e", "stderr", "-c", self.folder / "nginx.conf"]
        self._spawn([program, *paths, *user], env=clean_environment())

    def _is_ready(self):
        # Written once the ports are open.
        return (self.folder / "nginx.pid").exists()


class PlainProxy(NginxServer):
    """By default it drops Upgrade, as nginx does unless it is told otherwise."""

    def __init__(self, site, directives=HOST):
        super().__init__()
        kinds = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        (self.folder / "nginx.conf").write_text(f"""
            daemon off; pid nginx.pid; events {{}}
            http {{
                access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
                server {{
                    listen 127.0.0.1:{self.port}; {directives}
                    location / {{ proxy_pass {site.url}; }}
                }}
            }}""")

    def __enter__(self):
        return self.start()
