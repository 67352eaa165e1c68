"""What a scene looks like, as arrays of pixels. The plots and the report share them."""
