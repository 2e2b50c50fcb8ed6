"""The host that runs the app as a service, under waitress."""
