"""Questions and problem sets as TOML, to keep in version control or take to another course."""

VERSION = 1
