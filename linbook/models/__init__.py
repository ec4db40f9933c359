"""The models: a file for each, named for the function that fits it.

Read ``lm`` first. ``responses`` reads the left side of a formula, ``families`` holds
a GLM's distributions and links, and ``likelihood`` the iterations that fit them.
``curve``, ``shrinkage`` and ``dependent`` do the searching for ``nls``, for ridge and
the lasso (which share ``penalized``), and for ``gls`` and ``mixed``.
"""
