"""Settings for property tests, which try the same examples in every run."""

from hypothesis import HealthCheck, settings

from tests.support import quick


def seeded(examples):
    """With `--quick`, a fifth of the examples are tried."""
    tried = examples // 5 if quick.is_on else examples
    return settings(max_examples=tried, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
