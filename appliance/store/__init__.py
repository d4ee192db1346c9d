"""The data folder: small JSON documents that survive a pulled plug."""

from .atomic import sync_folder, write_atomically
from .folder import Store, StoreError, default_folder

__all__ = ["Store", "StoreError", "default_folder", "sync_folder", "write_atomically"]
