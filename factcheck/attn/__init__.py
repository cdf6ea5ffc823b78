"""ErrorSpotter: which records each word attends to."""
