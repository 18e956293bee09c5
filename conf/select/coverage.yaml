# The set of sentences whose concepts weigh most.
defaults:
  - /schema/select/coverage@_here_
