"""Reading a reader's own file. ``reading`` lists the steps."""
