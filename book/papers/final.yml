# Chapters 1 to 12, without the sections that can wait. No question needs a computer,
# and none is in the midterm.
title: "Linear Models: final examination"
instructions: You have two and a half hours. Answer every question. You may use a calculator.
questions:
  - {question: steeper-or-tighter, marks: [2, 1]}
  - {question: chance-of-an-interval, marks: [2, 2, 2]}
  - {question: lost-intercept, marks: [2, 2]}
  - {question: really-and-how-much, marks: [2, 2, 1]}
  - {question: four-cases-and-their-pull, marks: [2, 2, 1]}
  - {question: testing-a-claimed-slope, marks: [2, 2, 2]}
  - {question: which-standard-error-to-trust, marks: [2, 2]}
  - {question: two-intervals-by-hand, marks: [2, 3, 2]}
  - {question: one-term-and-two-terms, marks: [2, 3, 2]}
  - {question: which-fit-gives-the-effect, marks: [2, 2]}
  - {question: anova-from-group-summaries, marks: [3, 3, 1]}
  - {question: coefficients-from-four-cells, marks: [2, 2, 1]}
  - {question: power-law-by-hand, marks: [2, 2, 2]}
  - {question: residuals-choose-a-remedy, marks: 2}
  - {question: chance-from-a-logistic-fit, marks: [2, 2, 2]}
  - {question: fall-in-deviance-for-a-factor, marks: [2, 1]}
