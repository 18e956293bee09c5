# The sentences densest in likely words that the summary still lacks.
defaults:
  - /schema/select/sumbasic@_here_
