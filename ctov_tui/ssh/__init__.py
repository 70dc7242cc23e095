"""The shared table, served over SSH."""

import warnings

# Importing asyncssh makes cryptography warn about old ciphers, which users should not see.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh  # noqa: F401
