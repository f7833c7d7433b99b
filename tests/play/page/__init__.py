"""The tests that need a browser. They form a package, so that they can share one."""
