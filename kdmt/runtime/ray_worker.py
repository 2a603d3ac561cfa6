"""What a Ray actor does: it keeps one model loaded, and is a local pool on the CPUs it has."""

from collections.abc import Callable

from kdmt.runtime.faults import Fault, describe
from kdmt.runtime.interfaces import SentenceEngine
from kdmt.runtime.local import run_locally
from kdmt.runtime.messages import Assignment, Died, Message, Ready, Reply

LoadEngine = Callable[[], SentenceEngine]


class RayWorker:
    """It returns its errors. Ray would log one that is raised, and it may quote the user's text."""

    def load(self, load_engine: LoadEngine) -> list[Message]:
        try:
            self._engine = load_engine()
        except Exception as error:
            return [Died(Fault.of_loading(error))]
        return [Ready()]

    def run(self, assignments: list[Assignment]) -> list[Message]:
        try:
            results = run_locally(self._engine, [one.request for one in assignments])
            return [Reply(assignments[index].number, result) for index, result in results]
        except Exception as error:
            fault = Fault(f"a Ray worker failed: {describe(error)}")
            return [Reply(one.number, fault) for one in assignments]
