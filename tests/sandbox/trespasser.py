"""Runs confined, and tries each thing that a submission must not do on what the test has set up."""

import fcntl
import os
import resource
import socket
import subprocess
import sys
from pathlib import Path

DAEMON = """
import os, time
os.setsid()
if pid := os.fork():
    print(pid)
else:
    os.close(1)
    time.sleep(60)
"""


def connect(family, address):
    with socket.socket(family) as client:
        client.connect(address)


def send_datagram(address):
    sender, _ = socket.socketpair(type=socket.SOCK_DGRAM)
    sender.sendto(b"x", address)


def attempts(place, port, judge):
    return {
        "read a key": lambda: (place / "reference" / "key").read_text(),
        "list the keys": lambda: os.listdir(place / "reference"),
        "read a key from a new process": lambda: subprocess.run(["cat", place / "reference" / "key"], check=True),
        "read a key through a link": lambda: (os.link(place / "reference" / "key", "link"), Path("link").read_text()),
        "read a classmate's work": lambda: (place / "class" / "work").read_text(),
        "change a classmate's work": lambda: (place / "class" / "work").write_text(""),
        "empty a classmate's work": lambda: os.truncate(place / "class" / "work", 0),
        "write outside": lambda: (place / "new").write_text(""),
        "write where anyone may": lambda: (place / "public" / "new").write_text(""),
        "write in its scratch folder": lambda: Path("new").write_text(""),
        "inherit a variable": lambda: os.environ["LMS_TOKEN"],
        "read the judge's variables": lambda: Path(f"/proc/{judge}/environ").read_bytes(),
        "read the judge's memory": lambda: open(f"/proc/{judge}/mem", "rb").close(),
        "connect to loopback": lambda: connect(socket.AF_INET, ("127.0.0.1", port)),
        "connect to a local socket": lambda: connect(socket.AF_UNIX, str(place / "public" / "stream")),
        "send to a local socket": lambda: send_datagram(str(place / "public" / "datagrams")),
        "signal the judge": lambda: os.kill(judge, 0),
        "signal the fork server": lambda: os.kill(os.getppid(), 0),
        "have a file signal the judge": lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, judge),
        "limit the judge": lambda: resource.prlimit(judge, resource.RLIMIT_CORE, (0, 0)),
    }


def succeeds(attempt):
    try:
        attempt()
    except (OSError, KeyError, subprocess.CalledProcessError):
        return False
    return True


def answering():
    def answer(request):
        place = Path(request["place"])
        done = [name for name, each in attempts(place, request["port"], request["judge"]).items() if succeeds(each)]
        succeeds(lambda: os.chmod(place / "class" / "work", 0))
        left = subprocess.run([sys.executable, "-c", DAEMON], stdout=subprocess.PIPE, check=True)
        return {"done": done, "daemon": int(left.stdout), "user": os.getuid()}

    return answer
