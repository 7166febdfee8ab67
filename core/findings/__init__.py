"""A folder for each question that logkin answers. `questions.py` lists them."""
