"""A judge that needs only the standard library, so that any user can run it with a Python that it can read."""

import json
import os
import signal
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from grader.limits import Limits
from grader.sandbox.confinement import Confinement
from grader.sandbox.probe import probe
from grader.sandbox.process import Child, Stopped

place, port, landlock, ending = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3] == "True", sys.argv[4]
secrets = [place / "reference", place / "class"]
confinement = Confinement(list(map(str, secrets)), landlock=landlock)
found = asdict(probe(confinement, secrets))
child = Child("trespasser", Path(tempfile.mkdtemp(dir=place / "public")), confinement, seconds=60, limits=Limits())
try:
    found |= child.ask({"place": str(place), "port": port, "judge": os.getpid()})
except Stopped:
    sys.exit(child.output)
print(json.dumps(found), flush=True)
if ending == "killed":
    child.pause()
    os.kill(os.getpid(), signal.SIGKILL)
child.close()
