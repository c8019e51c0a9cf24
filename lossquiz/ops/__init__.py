"""Running a site: the commands, the server, backups, the status page and the sample course."""
