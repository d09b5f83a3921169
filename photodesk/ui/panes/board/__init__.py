"""The board is the page on which reviews run."""
