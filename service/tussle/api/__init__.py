"""The HTTP API: Flask routes, marshmallow schemas, keys and problem documents."""
