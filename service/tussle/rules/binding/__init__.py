"""The parts of the Binding rules that are no action of their own: a round's wrestling, and the ready-made snares."""
