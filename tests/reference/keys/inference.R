unit <- poly(1:12, 2)
made_up <- lm(sqrt(360) * unit[, 2] ~ I(sqrt(25) * unit[, 1]))
numbers("standard-error-from-sums", coef(summary(made_up))[2, 2])

numbers("interval-from-eight-cases", 4.4 + 2 * qt(0.975, 8 - 2))

slope_sd <- function(doses) sqrt(solve(crossprod(cbind(1, doses)))[2, 2])
numbers("where-to-put-the-doses", slope_sd(rep(c(0, 8), 5)) / slope_sd(rep(0:4 * 2, 2)))

interval <- function(x, y, level) confint(lm(y ~ x), level = level)[2, ]
probes("write-a-slope-interval",
       interval(c(1, 3, 5, 7, 9), c(59, 63, 78, 83, 97), 0.95),
       interval(c(0, 1, 2, 4, 7, 8), c(9, 7, 8, 3, 2, -1), 0.8))

sat <- read.csv("sat.csv")
numbers("a-point-for-a-point", coef(summary(lm(math ~ verbal + offset(verbal), sat)))[2, 4])

probes("write-a-log-likelihood",
       sum(dnorm(c(59, 63, 78, 83, 97), 50 + 5 * c(1, 3, 5, 7, 9), 4, log = TRUE)),
       sum(dnorm(c(1.5, -1, -2), 1 - 2 * 0:2, 0.5, log = TRUE)))

# The key is worked from the figures that the question prints. Galton's standard error
# comes from NumPy's resampling, so R can only confirm it to within that method's error.
slopes <- c(0.32, 0.54)
errors <- c(0.08, 0.03)
daughters <- subset(read.csv("galton_families.csv"), gender == "female")
galton <- lm(child_height ~ mother, daughters)
cells <- read.csv("pearson_lee.csv")
quarters <- cells[rep(seq_len(nrow(cells)), 4 * cells$frequency), ]
pearson <- coef(summary(lm(daughter ~ mother, quarters)))[2, ]
stopifnot(
  round(c(coef(galton)[2], pearson[1]), 2) == slopes,
  round(pearson[2] * sqrt(4), 2) == errors[2],
  abs(sqrt(sandwich::vcovCL(galton, ~family)[2, 2]) - errors[1]) < 0.01
)
numbers("galton-against-pearson", diff(slopes) / sqrt(sum(errors^2)))

significant <- c(none = 900 * 0.05, real = 100 * 0.6)
numbers("share-of-false-alarms", 100 * proportions(significant)["none"])

x <- c(1, 2, 9)
variance <- function(multipliers) multipliers %*% diag(x) %*% multipliers
numbers("ratio-against-least-squares", variance(x / sum(x^2)) / variance(rep(1 / sum(x), 3)))

cherry <- read.csv("cherry_trees.csv")
numbers("cherry-heights-summary",
        confint(lm(height ~ diameter, cherry))[2, 1],
        coef(summary(lm(height - 1.5 * diameter ~ diameter, cherry)))[2, 3],
        sd(cherry$diameter))

sleeper <- subset(read.csv("sleep_restriction.csv"), subject == 332 & days >= 2)
numbers("eighteen-sleepers",
        coef(summary(lm(reaction ~ days, sleeper)))[2, 2], sum(0:18 * dbinom(0:18, 18, 0.05)))
