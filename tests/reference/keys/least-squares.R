numbers("one-residual", 52 - (-17.6 + 3.93 * 20))

# Any class with exactly these summaries has the same line.
spread <- diag(c(12, 15))
marks <- MASS::mvrnorm(30, c(midterm = 62, final = 58),
                       spread %*% matrix(c(1, 0.6, 0.6, 1), 2) %*% spread, empirical = TRUE)
line <- lm(final ~ midterm, data.frame(marks))
numbers("line-from-summaries", coef(line)[2], predict(line, list(midterm = 86)))

X <- cbind(1, 1:4)
numbers("smudged-residuals", solve(t(X[3:4, ]), -t(X[1:2, ]) %*% c(1, -2.5))[2])

probes("write-least-squares",
       coef(lm(c(59, 63, 78, 83, 97) ~ c(1, 3, 5, 7, 9))),
       coef(lm(c(7, 3, 4, -6) ~ c(2, 4, 5, 11))))

orange <- read.csv("orange.csv")
numbers("change-of-units", coef(lm(circumference / 10 ~ I(age / 365.25), orange))[2])

daughters <- subset(read.csv("galton_families.csv"), gender == "female")
numbers("the-other-line", predict(lm(mother ~ child_height, daughters), list(child_height = 68)))

b <- seq(0, 40, by = 0.125)
numbers("mean-and-median", b[which.min(colSums(abs(outer(c(2, 3, 5, 6, 34), b, "-"))))])

numbers("through-the-origin", coef(lm(dist ~ 0 + speed, read.csv("cars.csv"))))

parabola <- function(x, y) coef(lm(y ~ x + I(x^2)))
probes("fit-a-parabola",
       parabola(c(0, 1, 2, 3, 5), c(1, 0, 4, 9, 23)), parabola(c(-2, -1, 1, 4), c(3, 5, 4, -8)))

numbers("better-weighing", solve(crossprod(rbind(c(1, 1), c(1, -1))))[1, 1])

barley <- lm(yield_1932 ~ yield_1931, read.csv("barley.csv"))
numbers("barley-in-two-summers", coef(barley)[2], predict(barley, list(yield_1931 = 150)))

trees <- read.csv("cherry_trees.csv")
lowered <- fitted(lm(volume ~ height, trees)) - 10
numbers("three-sets-of-residuals", sum((trees$volume - lowered)^2))
