"""Models that look at pixels: fetching, preparing and running them."""
