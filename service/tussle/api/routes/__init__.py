"""The routes. Each module here has one `blueprint`, which the application finds by itself."""
