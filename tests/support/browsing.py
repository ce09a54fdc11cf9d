"""A dashboard's visitor who has no browser."""

import http.client
import re
from urllib.parse import urlencode, urlsplit

PASSWORD = "correct horse battery"


def setup_link(program):
    return re.findall(r"http\S+/admin/setup\?token=\w+", program.stderr)[-1]


class Visitor:
    def __init__(self, url):
        self.cookie = ""
        self._place = urlsplit(url).netloc

    def ask(self, path, form=None, **headers):
        """The response, with its text in `text`. Redirects are not followed."""
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        sent |= {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        connection = http.client.HTTPConnection(self._place, timeout=30)
        connection.request(
            "GET" if form is None else "POST", path, urlencode(form or {}) or None, sent
        )
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return response

    def set_up(self, link, password=PASSWORD):
        return self.ask("/admin/setup", {"token": link.partition("=")[2], "password": password})

    def act(self, action, **form):
        csrf = re.search(r'name="csrf" value="(\w+)"', self.ask("/admin/reports").text)[1]
        return self.ask("/admin/act", {"csrf": csrf, "action": action, **form})
