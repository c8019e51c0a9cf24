"""What every other package stands on: the layout, tables, jobs and limits."""
