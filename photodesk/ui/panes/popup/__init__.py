"""The name popup is where the user names the people in a photo."""
