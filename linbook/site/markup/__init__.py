"""The book's directives and roles, and the nodes that they put in a page's tree.

A new directive is a module here with a ``setup``, named in `linbook.site.PARTS`.
"""
