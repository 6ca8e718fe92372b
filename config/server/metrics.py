"""Metrics have a port of their own, so that no proxy rule has to keep them private."""

from collections.abc import Iterable

from django.db import connection
from prometheus_client import REGISTRY, CollectorRegistry, Metric, start_http_server
from prometheus_client.metrics import disable_created_metrics
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.registry import Collector

from config.server import crew
from games import metrics


def prepare() -> None:
    disable_created_metrics()  # type: ignore[no-untyped-call]
    if pool := getattr(connection, "pool", None):
        waiting = metrics.QUEUED.labels("database")
        waiting.set_function(lambda: pool.get_stats().get("requests_waiting", 0))


def serve_metrics(host: str, port: int) -> None:
    """Serves them on a thread for as long as the process lives."""
    registry = REGISTRY
    if crew.joined:
        registry = CollectorRegistry()
        registry.register(_AllWorkers(crew.joined))
    start_http_server(port, host.strip("[]"), registry)


class _AllWorkers(Collector):
    """The library's multiprocess mode would lose the process metrics and the computed gauges."""

    def __init__(self, workers: crew.Crew) -> None:
        self._workers = workers

    def collect(self) -> Iterable[Metric]:
        merged: dict[str, Metric] = {}
        for report in self._workers.reports():
            for family in text_string_to_metric_families(report.metrics):
                empty = Metric(family.name, family.documentation, family.type)
                for name, labels, value, *_ in family.samples:
                    labels |= {"worker": str(report.worker)}
                    merged.setdefault(family.name, empty).add_sample(name, labels, value)
        return merged.values()
