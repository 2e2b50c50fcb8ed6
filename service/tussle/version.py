"""The release's number, and the number of the HTTP API that it serves."""

VERSION = "0.1.0"
API_VERSION = 1
