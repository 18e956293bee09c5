# The sentences that bring the summary's words nearest to a target distribution.
defaults:
  - /schema/select/kl@_here_
