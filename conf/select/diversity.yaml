# Manifold ranking's diversity penalty.
defaults:
  - /schema/select/diversity@_here_
