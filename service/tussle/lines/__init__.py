"""Typed lines, such as `brom grabs ogre`, as actions."""
