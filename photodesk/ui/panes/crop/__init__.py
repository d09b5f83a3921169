"""The page on which a photo is cropped and straightened."""
