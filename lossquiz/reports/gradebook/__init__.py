"""The class's grades: the table, its weights and its exports."""
