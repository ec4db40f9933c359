format: jb-book
root: book/index
parts:
  - caption: Part I. The linear model
    numbered: 2
    chapters:
      - file: book/introduction
      - file: book/statistical-model
      - file: book/definition
      - file: book/least-squares
      - file: book/sums-of-squares
      - file: book/misspecification
  - caption: Part II. Using the model
    numbered: 2
    chapters:
      - file: book/inference
      - file: book/prediction
      - file: book/multiple-regression
      - file: book/groups
      - file: book/curves
      - file: book/generalized
  - caption: Part III. Further topics
    numbered: 2
    chapters:
      - file: book/geometry
      - file: book/experiments
      - file: book/selection
      - file: book/dependence
      - file: book/logistic
      - file: book/case-study
  - caption: For reference
    chapters:
      - file: book/primer
      - file: book/refresher
      - file: book/glossary
      - file: book/review
      - file: book/r-to-python
      - file: book/data
      - file: book/reference
      - file: book/inside-lm
      - file: book/examples
      - file: book/sandbox
      - file: book/instructors
      - file: book/bibliography
