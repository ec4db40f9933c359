"""Testing a model's terms, and one model against another. Read ``anova`` first."""
