"""The shared table, served over SSH."""

import warnings

# Importing asyncssh makes cryptography warn of ciphers that nobody here has asked for.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh  # noqa: F401
