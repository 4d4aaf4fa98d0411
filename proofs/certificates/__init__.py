"""Certificates: `writing` stores the kernel's evidence, and `replay` checks it again with code of its own.

docs/certificates.md specifies the format. This module imports nothing, so that the replay loads no prover.
"""
