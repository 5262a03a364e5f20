"""Curves for TensorBoard. Its own writer works in a thread, where a full disk would end in a traceback."""

import os
import time
from collections.abc import Mapping
from pathlib import Path

from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

from gector_d.errors import blaming


class Charts:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"events.out.tfevents.{int(time.time())}.{os.getpid()}"
        with blaming(folder):
            folder.mkdir(exist_ok=True)
        self._write(Event(file_version="brain.Event:2"))

    def add(self, values: Mapping[str, float], step: int) -> None:
        points = [{"tag": name, "simple_value": value} for name, value in values.items()]
        self._write(Event(step=step, summary={"value": points}))

    def _write(self, event: Event) -> None:
        event.wall_time = time.time()
        with blaming(self._path), self._path.open("ab") as file:
            RecordWriter(file).write(event.SerializeToString())
