error <- function(c) integrate(function(b) (c * b - 2)^2 * dnorm(b, 2, 3), -Inf, Inf, rel.tol = 1e-12)$value
numbers("worth-some-bias", error(0.4), optimize(error, 0:1, tol = 1e-10)$minimum)

bic <- function(sse, p) 100 * log(sse / 100) + p * log(100)
numbers("scores-by-hand", 505 / (450 / (100 - 10)) - 100 + 2 * 6, bic(450, 10) - bic(505, 6))

# Uncorrelated columns of variance one, with these least-squares slopes.
Z <- as.matrix(expand.grid(c(-1, 1), c(-1, 1), c(-1, 1)))
y <- drop(Z %*% c(4, -1.8, 0.3))
lasso <- function(X, y, penalty) coef(glmnet::glmnet(X, y, lambda = penalty, thresh = 1e-16))[-1]
tried <- 1:50 / 10
numbers("three-ways-to-shrink", coef(MASS::lm.ridge(y ~ Z, lambda = 8 * 0.5))[2], lasso(Z, y, 0.5)[2],
        min(tried[sapply(tried, function(p) sum(abs(lasso(Z, y, p)) > 1e-9) == 1)]))

births <- na.omit(read.csv("births_2014.csv", na.strings = ""))
best <- summary(leaps::regsubsets(weight ~ weeks + gained + visits + mage + fage + sex + habit + marital, births))
numbers("subsets-for-birth-weight", which.min(nrow(births) * log(best$rss) + 2 * 1:8), which.min(best$bic))

wages <- read.csv("wages_1985.csv")
X <- model.matrix(~ education + experience + age + gender + union + married + region, wages)[, -1]
numbers("reading-a-lasso-path", sum(lasso(X, log(wages$wage), 0.08) != 0))

ridge <- function(X, y, penalty) coef(MASS::lm.ridge(y ~ X, lambda = nrow(X) * penalty))[-1]
probes("write-ridge", ridge(cbind(c(1, 2, 3, 6), c(10, 30, 20, 60)), c(2, 5, 4, 11), 0.5),
       ridge(rbind(c(1, 0, 4, 2), c(2, 5, 1, 2), c(6, 1, 1, 5)), c(3, 1, 8), 0.1))

two_slopes <- function(x, y, knot) {
  diff(predict(lm(y ~ splines::bs(x, knots = knot, degree = 1)), list(x = knot + -1:1)))
}
probes("write-spline-columns", two_slopes(0:5, c(1, 3, 5, 4, 3, 2), 2),
       two_slopes(c(1, 2, 4, 5, 7, 8, 10), c(3, 2, 4, 3, 9, 10, 17), 4.5))

twins <- Z[, c(1, 1)]
numbers("twin-columns", sum(ridge(twins, 6 * Z[, 1], 1)), sum(lasso(twins, 6 * Z[, 1], 1)))
