"""What every page shares: the layout, the stylesheet, forms, filters and error pages."""
