# Standard LDA.
defaults:
  - /schema/topics/lda@_here_
