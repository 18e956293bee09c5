# Your own clusters: data.test=FILE [data.train=FILE data.val=FILE] data.words=N.
defaults:
  - /schema/data/jsonl@_here_
