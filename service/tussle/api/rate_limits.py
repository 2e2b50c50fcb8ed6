"""Rate limits, as token buckets. Each process counts separately."""

import math
import threading
import time
from collections import OrderedDict

FAILED_KEYS_A_MINUTE = 20

_MOST_REMEMBERED = 10_000


class RateLimiter:
    """Allows each name `each_minute` uses a minute, which may all come at once. With 0 there is no limit."""

    def __init__(self, each_minute: int) -> None:
        self.each_minute = each_minute
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def wait(self, name: str, *, spend: bool) -> int:
        """The seconds that `name` has to wait. If that is 0 and `spend` is set, one use is counted."""
        if not self.each_minute:
            return 0
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.get(name, (self.each_minute, now))
            left = min(self.each_minute, left + (now - then) * self.each_minute / 60)
            if left < 1:
                return math.ceil((1 - left) * 60 / self.each_minute)
            if spend:
                self._buckets[name] = (left - 1, now)
                self._buckets.move_to_end(name)
                if len(self._buckets) > _MOST_REMEMBERED:
                    self._buckets.popitem(last=False)
            return 0
