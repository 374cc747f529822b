"""The HTTP routes beside Streamlit's own, and the guard before them all."""
