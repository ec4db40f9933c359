tight <- list(epsilon = 1e-14, maxit = 100)

numbers("a-quarter-at-most", 0.8 * dlogis(0), plogis(qlogis(0.05) + 0.8) - 0.05)

screened <- rbind(ill = c(32, 8), well = c(196, 1764))
numbers("a-screening-table", 100 * proportions(screened, 1)[1, 1], 100 * proportions(screened, 2)[1, 1])

numbers("when-to-grit", uniroot(function(p) 2000 * (1 - p) - 14000 * p, 0:1, tol = 1e-12)$root)

numbers("pairs-in-order", wilcox.test(c(0.8, 0.5, 0.3), c(0.6, 0.3, 0.2, 0.1), exact = FALSE)$statistic / 12)

births <- read.csv("births_2014.csv", na.strings = "")
low <- glm(lowbirthweight == "low" ~ habit + mage, binomial, births, control = tight)
numbers("smoking-and-small-babies", exp(coef(low)[2]), predict(low, list(habit = "smoker", mage = 30), "response"))

trial <- expand.grid(untreated = c(0.2, 0.8), treated = 0:1)
marginal <- glm(plogis(qlogis(untreated) + log(4) * treated) ~ treated, quasibinomial, trial, control = tight)
numbers("two-clinics", exp(coef(marginal)[2]))

average <- function(b, x, z, d) mean(plogis(cbind(1, x + d, z) %*% b)) - mean(plogis(cbind(1, x, z) %*% b))
probes("write-average-effect", average(c(0, 1, 3), c(0, 0, 0), -1:1, 1),
       average(c(-1, -0.5, 0.2), c(1, 2, 4, 0), c(10, 3, 8, 20), 2))

strictest <- function(share, chance = c(0.9, 0.7, 0.6, 0.4, 0.4, 0.2), ill = c(1, 0, 1, 1, 0, 0) == 1) {
  cut <- sort(chance[ill], decreasing = TRUE)[ceiling(share * sum(ill))]
  c(cut, 1 - sum(chance >= cut & !ill) / sum(!ill))
}
probes("write-error-rates", strictest(0.6), strictest(1))

numbers("none-in-thirty", uniroot(function(p) -2 * dbinom(0, 30, p, log = TRUE) - 3.84, c(0, 0.5), tol = 1e-12)$root)

numbers("sampling-on-the-outcome", 100 * uniroot(function(p) p / (p + (1 - p) / 200) - 0.6, 0:1, tol = 1e-14)$root)

numbers("deviance-of-single-trials", deviance(glm(c(1, rep(0, 9)) ~ 1, binomial, control = tight)) / 10)
