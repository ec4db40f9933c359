"""The models: a file for each, named for the function that fits it.

Read ``lm`` first. ``responses`` reads the left side of a formula, ``families`` holds
a GLM's distributions and links, and ``likelihood`` the iterations that fit them.
``reml`` is what ``gls`` and ``mixed`` share. The first has ``times`` beside it, and the
second ``random_effects`` and ``variance_components``.
"""
