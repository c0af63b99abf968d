"""A message lies in a file that both processes hold open. Only its two lengths go through the sandbox's pipe."""

import json
import os

from grader.limits import MB
from grader.sandbox.process import Message
from grader.suites.arrays import MOST_BYTES, TooLarge
from grader.suites.sharing import Side

# As Python's objects, JSON takes many times its own size.
_MOST_TEXT = 50 * MB


def put(file: int, message: Message, side: Side) -> Message:
    """Write the message with the side's bytes, and return the line that announces it."""
    text, data = json.dumps(message).encode(), side.outgoing
    side.outgoing = bytearray()
    if len(text) > _MOST_TEXT or len(text) + len(data) > MOST_BYTES:
        raise TooLarge
    if os.pwrite(file, text + data, 0) < len(text) + len(data):
        raise OSError("The disk is full.")
    return {"text": len(text), "data": len(data)}


def take(file: int, line: Message, side: Side) -> Message:
    text, data = line["text"], line["data"]
    if min(text, data) < 0 or text > _MOST_TEXT or text + data > MOST_BYTES:
        raise TooLarge
    side.receive(os.pread(file, data, text))
    return dict(json.loads(os.pread(file, text, 0)))
