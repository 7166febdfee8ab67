"""Result in, Plotly figure out. The dashboard and the report draw the same charts."""
