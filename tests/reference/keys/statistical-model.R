mean_pay <- function(years) 50000 + 5000 * years
chance <- function(low, high, years) diff(pnorm(c(low, high), mean_pay(years), 4000))

numbers("above-83000", chance(83000, Inf, 5))
probes("write-salary-probability", chance(60000, 68000, 3), chance(99000, 120000, 11))

# The key is the exact probability, and the approximation must round to the same.
within_500 <- chance(74500, 75500, 5)
stopifnot(round(dnorm(0, sd = 0.004) * 0.001, 2) == round(within_500, 2))
numbers("tall-density", within_500)

beyond <- pchisq(2^2, df = 1, lower.tail = FALSE)
numbers("beyond-two-sigma", beyond, sum(dbinom(1:20, 20, beyond)))

raised <- function(pay) 1.1 * pay + 2000
numbers("rise-for-everyone", raised(mean_pay(0)), sd(raised(50000 + c(-4000, 0, 4000))))

numbers("scale-reads-heavy", sqrt(12^2 + 5^2))

# The first draws of NumPy's default_rng(seed).standard_normal, for seeds 1 and 7.
z_1 <- c(0.345584192065, 0.821618143501, 0.330437076183, -1.303157231604)
z_7 <- c(0.001230153357, 0.298745537508)
fan <- function(years, z) mean_pay(years) + (1000 + 500 * years) * z
probes("simulate-a-fan", fan(c(0, 4, 10, 20), z_1), fan(c(3, 15), z_7))

# The mean of a quadratic form: E(Y'AY) = sigma^2 tr(A) + mu'A mu.
mu <- mean_pay(c(1, 3, 5, 7, 9))
A <- (diag(5) - 1 / 5) / 4
numbers("variance-of-all-responses", sqrt(4000^2 * sum(diag(A)) + mu %*% A %*% mu))

births <- lm(weight ~ weeks, read.csv("births_2014.csv"), subset = weeks %in% 37:41)
at_37 <- predict(births, list(weeks = 37))
numbers("birth-weights-by-week", at_37, pnorm(5.5, at_37, sigma(births)))

wages <- lm(wage ~ education, read.csv("wages_1985.csv"))
at_8 <- predict(wages, list(education = 8))
numbers("wages-below-zero", at_8, pnorm(0, at_8, sigma(wages)))
