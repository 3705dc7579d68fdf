"""The built-in games. They use only what a plug-in can."""
