"""Workers that are Ray actors, whose `load` and `run` methods each return a list of messages."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from kdmt.runtime.messages import Assignment, Died, Link, Message


class RayTransport:
    name = "Ray worker"
    advice = "is kdmt installed on every node, and is there memory for the model?"

    def __init__(self, actor: type, setup: Any, cpus: int, gpus: int) -> None:
        """`setup` is the argument of `load`."""
        import ray

        self._ray, self._setup = ray, setup
        self.needs = {name: count for name, count in (("CPU", cpus), ("GPU", gpus)) if count}
        self._actor: Any = ray.remote(num_cpus=cpus, num_gpus=gpus)(actor)

    def room(self) -> int:
        """Other jobs may hold some of it. Ray starts each worker when it can."""
        return sum(
            min(int(node["Resources"].get(name, 0) // n) for name, n in self.needs.items())
            for node in self._ray.nodes()
            if node["Alive"]
        )

    def start(self) -> Link:
        return ActorLink(self._ray, self._actor.remote(), self._setup)

    def receive(
        self, links: Sequence["ActorLink"], timeout: float
    ) -> Iterator[tuple[Link, Message]]:
        calls = {link.calls[0]: link for link in links if link.calls}
        if not calls:  # every node is gone, and one may come back
            time.sleep(timeout)
            return
        for call in self._ray.wait(list(calls), timeout=timeout)[0]:
            yield from ((calls[call], message) for message in calls[call].read())


class ActorLink:
    def __init__(self, ray: Any, actor: Any, setup: Any) -> None:
        self._ray, self._actor = ray, actor
        self.calls = deque([actor.load.remote(setup)])  # an actor answers them in order

    def send(self, assignments: list[Assignment]) -> None:
        self.calls.append(self._actor.run.remote(assignments))

    def read(self) -> list[Message]:
        try:
            return self._ray.get(self.calls.popleft())
        except self._ray.exceptions.RayError:
            return [Died()]

    def stop(self) -> None:
        self._ray.kill(self._actor)
