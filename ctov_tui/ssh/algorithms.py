"""What the server offers in its handshake. Each name costs bytes at every login, some twice.

These are asyncssh's defaults in its own order, less SHA-1 and those that no client needs.
"""

from asyncssh.kex import get_default_kex_algs

_KEY_EXCHANGES = (
    "mlkem768x25519-sha256",
    "sntrup761x25519-sha512",
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "ecdh-sha2-nistp256",
    "diffie-hellman-group14-sha256",
)
# Which of the first two exist depends on the libraries that are installed.
KEY_EXCHANGES = [each for each in _KEY_EXCHANGES if each.encode() in get_default_kex_algs()]
CIPHERS = ("chacha20-poly1305@openssh.com", "aes256-gcm@openssh.com", "aes256-ctr", "aes128-ctr")
MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-256")
SIGNATURES = (
    "ssh-ed25519",
    "ssh-ed448",
    "sk-ssh-ed25519@openssh.com",
    "sk-ecdsa-sha2-nistp256@openssh.com",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "ecdsa-sha2-1.3.132.0.10",
    "rsa-sha2-256",
    "rsa-sha2-512",
)
