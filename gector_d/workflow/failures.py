"""A file that cannot be corrected is named and left, and the others go on."""

import logging
from dataclasses import dataclass

from gector_d.errors import InputError
from gector_d.workflow.display import one_line

log = logging.getLogger(__name__)


@dataclass
class Failures:
    alone: bool = False
    """Whether the job has only one file, so that its failure is the job's."""
    count: int = 0

    def add(self, message: str) -> None:
        if self.alone:
            raise InputError(message)
        log.error("%s", one_line(message))
        self.count += 1

    def settle(self) -> None:
        """End the job as failed if any file has."""
        if self.count:
            raise InputError(f"{self.count} of the files could not be corrected")
