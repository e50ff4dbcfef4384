"""Policy files, checked and compiled into plain data."""
