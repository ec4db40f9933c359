"""Questions asked of a fit: a folder or a file for each kind.

Each names the ability that it needs from ``linbook.fits``, so that it serves every
model that has the ability and refuses the others with the reason.
"""
