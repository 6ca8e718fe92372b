"""nginx with the deployment's own files, and a DNS server that stands in for Docker's."""

import os
import shutil
import socket
import socketserver
import struct
import subprocess
import threading
from contextlib import contextmanager

from tests.support.processes import ROOT, Port, Site, _Server, clean_environment, find_program

DEPLOY = ROOT / "deploy"


@contextmanager
def dns(addresses):
    """Answers any question with the list as it then is. Yields its port."""

    class Answer(socketserver.BaseRequestHandler):
        def handle(self):
            query, line = self.request
            now = list(addresses)
            head = query[:2] + struct.pack("!5H", 0x8180, 1, len(now), 0, 0)
            record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
            records = b"".join(record + socket.inet_aton(address) for address in now)
            line.sendto(head + query[12:] + records, self.client_address)

    with socketserver.UDPServer(("127.0.0.1", 0), Answer) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


class App(Site):
    """Like containers, these share a port number and have an address each."""

    def __init__(self, host, port, **settings):
        super().__init__(**settings)
        self.host, self.port, self.url = host, port, f"http://{host}:{port}"

    def launch(self):
        command = [*self.command, "serve", "--host", self.host, "--port", str(self.port)]
        self._spawn(command, env=clean_environment(**self.settings))


class Nginx(_Server):
    """Only addresses and ports differ from what Compose mounts."""

    def __init__(self, dns_port, app_port, listen="plain.conf"):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.tls_port = Port()
        shutil.copy(DEPLOY / "nginx.conf", self.folder)
        places = {
            "listen 8080": f"listen 127.0.0.1:{self.port}",
            "listen 8443": f"listen 127.0.0.1:{self.tls_port.number}",
            "resolver 127.0.0.11": f"resolver 127.0.0.1:{dns_port}",
            "app:8000": f"app:{app_port}",
        }
        for source, name in ((listen, "listen.conf"), ("servers.conf", "servers.conf")):
            text = (DEPLOY / source).read_text()
            for theirs, ours in places.items():
                text = text.replace(theirs, ours)
            (self.folder / name).write_text(text)

    def __exit__(self, *exception):
        super().__exit__(*exception)
        self.tls_port.release()

    def certify(self, host):
        """Makes a certificate, and returns its path."""
        folder = self.folder / "certificates"
        folder.mkdir()
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            f"-subj /CN={host} -addext subjectAltName=DNS:{host} "
            "-keyout privkey.pem -out fullchain.pem"
        )
        openssl = find_program(["openssl"], "openssl")
        subprocess.run([openssl, *request.split()], cwd=folder, check=True, capture_output=True)
        return folder / "fullchain.pem"

    def launch(self):
        program = find_program(["nginx"], "nginx", ["/usr/sbin"])
        # Root's workers would otherwise become nobody, who can't enter this folder.
        user = ["-g", "user root;"] if os.geteuid() == 0 else []
        paths = ["-p", self.folder, "-e", "stderr", "-c", self.folder / "nginx.conf"]
        self._spawn([program, *paths, *user], env=clean_environment())

    def _is_ready(self):
        # Written once the ports are open.
        return (self.folder / "nginx.pid").exists()
