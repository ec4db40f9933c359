title: Week 1
questions:
  - question: sum.md
    marks: 3
  - question: larger.md
    marks: [1, 2]
