"""Many clusters from JSONL to JSONL, on several cores or machines, resuming after an interruption."""
