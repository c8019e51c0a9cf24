"""Running the service: preparing the database, the web server and the workers."""
