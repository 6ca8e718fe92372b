"""The pictures that chat apps show for a shared link.

`subjects` reads what a stranger may know into a `Preview`, and `drawing` sees nothing else.
"""
