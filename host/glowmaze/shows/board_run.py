"""Plays a job on a board, keeps a mirror of it on the host, and verifies what it reports."""

from collections.abc import Callable, Iterator

from ..board.link import Link
from ..board.transfer import Running
from ..reports.report import Report
from .job import Job
from .mirror import Mirror
from .session import Page, pages, reports


def run_on_board(
    link: Link, running: Running, job: Job, watch: Callable[[Page, Mirror], None]
) -> Iterator[Report]:
    """`watch` is called with each of the board's answers, once the mirror has caught up."""
    mirror: Mirror | None = None

    def mirrored() -> Iterator[Page]:
        nonlocal mirror
        for page in pages(link, job):
            mirror = mirror or Mirror(job, running.panel, running.show, page)
            mirror.follow(page)
            watch(page, mirror)
            yield page

    def difference(last: Page) -> str:
        assert mirror
        return mirror.difference(last)

    return reports(job, mirrored(), difference)
