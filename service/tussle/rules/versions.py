"""The version of the rules. A log entry names the version under which its action was taken."""

RULES_VERSION = 1  # Rises whenever the same action and dice would give another result.
