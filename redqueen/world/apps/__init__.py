"""An app as a declared graph of pages, and the engine that runs one."""
