"""The table in the browser, which `trickrules web` serves. Its modules are internal."""
