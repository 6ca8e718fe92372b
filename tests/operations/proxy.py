"""nginx and Caddy with the deployment's own files, and a DNS server that stands in for Docker's."""

import json
import shutil
import socket
import socketserver
import ssl
import struct
import subprocess
import threading
from contextlib import contextmanager

from tests.operations.manual import block_with
from tests.support.plain_proxy import NginxServer
from tests.support.processes import ROOT, Port, Site, _Server, clean_environment, find_program

DEPLOY = ROOT / "deploy"
HOST = "cards.example.org"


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


class Nginx(NginxServer):
    """Only addresses and ports differ from what Compose mounts."""

    def __init__(self, dns_port, app_port, listen="plain.conf"):
        super().__init__()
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
        folder.mkdir(exist_ok=True)
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            f"-subj /CN={host} -addext subjectAltName=DNS:{host} "
            "-keyout privkey.pem -out fullchain.pem"
        )
        openssl = find_program(["openssl"], "openssl")
        subprocess.run([openssl, *request.split()], cwd=folder, check=True, capture_output=True)
        return folder / "fullchain.pem"

    def reload(self):
        """As the manual does in the container. Returns the exit status."""
        _, *arguments = block_with("compose.md", "reload").partition(" -T nginx ")[2].split()
        compose = (ROOT / "docker-compose.yml").read_text()
        assert json.dumps(["nginx", *arguments[:-2]]) in compose
        ours = {"/tmp": self.folder, "/etc/farmers-wife/nginx.conf": self.folder / "nginx.conf"}
        command = [self.process.args[0], *(ours.get(each, each) for each in arguments)]
        return subprocess.run(command, capture_output=True).returncode


class OwnNginx(Nginx):
    """An operator's own, with the manual's lines in its `server` block."""

    def __init__(self, app_port):
        super().__init__(0, app_port)
        lines = block_with("hosting.md", "proxy_pass").replace(":8000", f":{app_port}")
        folders = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        temporary = "".join(f"{name}_temp_path {name};" for name in folders)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {temporary}"
            f"server {{ listen 127.0.0.1:{self.port}; {lines} }} }}"
        )


class Caddy(_Server):
    """On loopback, with its own authority, which nothing else is told to trust."""

    def __init__(self, app_port):
        super().__init__()
        self.tls_port = Port()
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        options = (
            "admin off",
            "local_certs",
            "skip_install_trust",
            "ocsp_stapling off",
            "default_bind 127.0.0.1",
            f"http_port {self.port}",
            f"https_port {self.tls_port.number}",
        )
        opening, rest = (DEPLOY / "Caddyfile").read_text().split("\n", 1)
        assert opening == "{"
        text = "\n".join([opening, *options, rest.replace(":8000", f":{app_port}")])
        text = text.replace("lb_try_duration 10s", "lb_try_duration 1s")
        (self.folder / "Caddyfile").write_text(text)

    def __exit__(self, *exception):
        super().__exit__(*exception)
        self.tls_port.release()

    def launch(self):
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        self._spawn([find_program(["caddy"], "caddy"), "run"], env=clean_environment() | folders)

    def _is_ready(self):
        try:
            trust = ssl.create_default_context(cafile=self.authority)
            with socket.create_connection(("127.0.0.1", self.tls_port.number)) as line:
                trust.wrap_socket(line, server_hostname=HOST).close()
        except OSError:
            return False
        return True
