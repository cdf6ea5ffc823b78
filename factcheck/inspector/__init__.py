"""The interactive inspector, on Textual."""
