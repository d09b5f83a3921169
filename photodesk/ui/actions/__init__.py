"""This package turns actions into menus, shortcuts, the palette and the key sheet."""
