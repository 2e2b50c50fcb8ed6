"""marshmallow schemas: what requests may hold, and what replies do."""
