"""Results are plain data, which can be copied and sent to a worker."""

import copy
import pickle

import pytest

from core.kinds.registry import KINDS
from core.pipeline.examples import EXAMPLES
from core.present.report import write_report


@pytest.mark.parametrize("kind", KINDS)
def test_a_result_that_was_used_can_be_copied(kind):
    dataset, settings = EXAMPLES[kind].load()
    result = dataset.result(settings)
    write_report(result)
    for twin in (copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert twin.everyone.equals(result.everyone) and twin.recipe() == result.recipe()
