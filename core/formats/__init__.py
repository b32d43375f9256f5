"""One module a format: bytes in and bytes out."""
