"""The browser table. As a package, its tests can share one server and one browser."""
