"""The remembered stages from files to groups, and the result at one k."""
