"""The page on which reviews run."""
