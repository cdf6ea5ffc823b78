"""JSONL in and out, and the stage runner that all commands share."""
