"""Which modules behave alike: outcome tables, comparable pairs and a learned distance."""
