# The heaviest set of concepts, with no rules of readability.
defaults:
  - /schema/select/oracle@_here_
