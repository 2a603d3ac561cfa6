"""Counts for Prometheus. No label holds anything that a client chose."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.characters = 0
        self._characters = Counter("kdmt_characters", "Characters translated", registry=registry)
        self._requests = Counter(
            "kdmt_requests", "Requests answered", ["protocol", "status"], registry=registry
        )
        self._seconds = Histogram(
            "kdmt_request_seconds",
            "Time to answer",
            ["protocol"],
            buckets=_SECONDS,
            registry=registry,
        )

    def watch(self, name: str, meaning: str, value: Callable[[], float]) -> None:
        Gauge(f"kdmt_{name}", meaning, registry=self.registry).set_function(value)

    def translated(self, characters: int) -> None:
        self.characters += characters
        self._characters.inc(characters)

    def answered(self, protocol: str, status: int, seconds: float) -> None:
        self._requests.labels(protocol, status).inc()
        self._seconds.labels(protocol).observe(seconds)
