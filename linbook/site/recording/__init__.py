"""What a page's R cells show, recorded beforehand so that a build needs no R."""
