# @package _global_
# An upper bound that READS THE REFERENCES of the clusters it summarizes.
defaults:
  - /schema/model/oracle@_here_
