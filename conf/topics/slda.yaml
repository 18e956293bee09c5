# One topic a sentence, beside background and document-specific words.
defaults:
  - /schema/topics/slda@_here_
