"""This package estimates who is in a photo from its context, such as its event, time and place."""
