# One topic a word, beside background and document-specific words.
defaults:
  - /schema/topics/wlda@_here_
