"""The Binding rules: grabs, wrestling at the end of a round, snares and magic."""
