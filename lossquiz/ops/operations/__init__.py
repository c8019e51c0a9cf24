"""The administrator's status page, and the page for an outage."""
