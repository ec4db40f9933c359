# Chapters 1 to 6. No question needs a computer.
title: "Linear Models: midterm"
instructions: You have 75 minutes. Answer every question. You may use a calculator.
questions:
  - {question: finish-the-correlation, marks: [2, 2, 1]}
  - {question: is-the-promise-kept, marks: [2, 1]}
  - {question: formula-into-a-mean, marks: [2, 2, 2]}
  - {question: line-by-hand, marks: [4, 2]}
  - {question: second-measurement, marks: [2, 1]}
  - {question: anova-worked-backwards, marks: [2, 2, 2]}
  - {question: slope-give-or-take, marks: [2, 2, 1]}
  - {question: diagnose-from-two-plots, marks: [2, 1]}
  - {question: which-of-three-faults, marks: [1, 2]}
