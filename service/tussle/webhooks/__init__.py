"""Telling other tools what happened: an action queues deliveries in its own transaction, and a courier sends them."""

from tussle.webhooks.courier import Courier, start_courier, wake_courier
from tussle.webhooks.filters import queue_deliveries

__all__ = ["Courier", "queue_deliveries", "start_courier", "wake_courier"]
