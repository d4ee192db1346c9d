"""The version of the package, the Debian package and the image."""

VERSION = "0.1.0"
