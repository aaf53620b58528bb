"""The measurements behind the manual. They are not part of the package."""
