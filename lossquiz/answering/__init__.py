"""Shows a question's parts, takes the answers and gives feedback, for coursework and study alike. It knows no grade."""
