"""A message lies in a file that both processes hold open. Only its two lengths go through the sandbox's pipe."""

import json
import os

from grader.limits import MB
from grader.sandbox.process import Message
from grader.suites.sharing import Side

MOST_BYTES = 250 * MB


class TooLarge(Exception):
    def __str__(self) -> str:
        return f"More than {MOST_BYTES // MB} MB would have to cross between the test and the code at once."


def put(file: int, message: Message, side: Side) -> Message:
    """Write the message with the side's bytes, and return the line that announces it."""
    text, data = json.dumps(message).encode(), side.outgoing
    side.outgoing = bytearray()
    if len(text) + len(data) > MOST_BYTES:
        raise TooLarge
    if os.pwrite(file, text + data, 0) < len(text) + len(data):
        raise OSError("The disk is full.")
    return {"text": len(text), "data": len(data)}


def take(file: int, line: Message, side: Side) -> Message:
    text, data = line["text"], line["data"]
    if min(text, data) < 0 or text + data > MOST_BYTES:
        raise TooLarge
    side.incoming = os.pread(file, data, text)
    return dict(json.loads(os.pread(file, text, 0)))
