"""Groups from distances alone."""
