"""Keeping an installation well: its status, backups and restoring."""
